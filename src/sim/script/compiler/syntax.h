// Tokens, and the tree that the parser makes of them. The checker fills in the rest of each node.
#ifndef DRIFT_SCRIPT_SYNTAX_H
#define DRIFT_SCRIPT_SYNTAX_H

#include "sim/script/operations.h"

// clang-format off
// Longest first, as the lexer tries them.
#define DRS_PUNCTUATION(X) \
    X(OR, "||") X(AND, "&&") X(WRAP_PLUS, "+%") X(CAP_PLUS, "+|") X(WRAP_MINUS, "-%") \
    X(CAP_MINUS, "-|") X(WRAP_STAR, "*%") X(CAP_STAR, "*|") X(PLUS_ASSIGN, "+=") \
    X(MINUS_ASSIGN, "-=") X(STAR_ASSIGN, "*=") X(SLASH_ASSIGN, "/=") X(EQUAL, "==") \
    X(UNEQUAL, "!=") X(AT_MOST, "<=") X(AT_LEAST, ">=") X(FAT_ARROW, "=>") X(QUESTION_DOT, "?.") \
    X(DOTS, "..") X(ARROW, "->") X(OPEN_BRACE, "{") X(CLOSE_BRACE, "}") X(OPEN, "(") X(CLOSE, ")") \
    X(OPEN_BRACKET, "[") X(CLOSE_BRACKET, "]") X(COMMA, ",") X(COLON, ":") X(SEMICOLON, ";") \
    X(DOT, ".") X(QUESTION, "?") X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") \
    X(PERCENT, "%") X(ASSIGN, "=") X(LESS, "<") X(MORE, ">") X(NOT, "!") X(BAR, "|") \
    X(AMPERSAND, "&")

// The primitives are in the order of their kinds, and the reserved words end with them.
#define DRS_WORDS(X) \
    X(LET, "let") X(VAR, "var") X(FN, "fn") X(AWAIT, "await") X(SPAWN, "spawn") X(ENUM, "enum") \
    X(EVENT, "event") X(IMPORT, "import") X(IF, "if") X(ELSE, "else") X(RETURN, "return") \
    X(WHILE, "while") X(FOR, "for") X(BREAK, "break") X(CONTINUE, "continue") X(MUT, "mut") \
    X(QUERY, "query") X(TRUE, "true") X(FALSE, "false") \
    X(I8, "i8") X(I16, "i16") X(I32, "i32") X(I64, "i64") X(U8, "u8") X(U16, "u16") X(U32, "u32") \
    X(U64, "u64") X(F32, "f32") X(F64, "f64") X(BOOL, "bool") X(ENTITY_TYPE, "Entity") \
    X(STRING, "String") \
    X(VEC2_TYPE, "Vec2") X(VEC3_TYPE, "Vec3") X(VEC4_TYPE, "Vec4") X(QUAT_TYPE, "Quat") \
    X(STATE, "state") X(COMPONENT, "component") X(ENTITY, "entity") X(SYSTEM, "system") \
    X(PREFAB, "prefab") X(REQUIRE, "require") X(READS, "reads") X(WRITES, "writes") \
    X(USES, "uses") X(UPDATE, "update") X(AT, "at") X(AFTER, "after") X(BECOME, "become") \
    X(ENTER, "enter") X(TASK, "task") X(DATA, "data") X(FROM, "from") X(ON, "on") \
    X(SCOPE, "scope") X(MATCH, "match") X(AS, "as") X(IN, "in") X(EMIT, "emit") X(HOST, "host") \
    X(WITH, "with") X(WITHOUT, "without") X(ANY, "_") X(LIST, "List") X(MAP, "Map") \
    X(RESULT, "Result") X(WORLD, "world") X(WORLD_TYPE, "World") X(FLOAT, "float") \
    X(VECTOR, "vector") X(NONE, "none") X(FIXED_TIME, "fixedTime") X(FRAME_TIME, "frameTime") \
    X(WALL_TIME, "wallTime") X(CHECKED, "checked") X(CLAMP, "clamp") X(WRAP, "wrap") \
    X(NEAREST, "nearest") \
    /* The built-in functions. */ \
    X(SOME, "some") X(OK, "Ok") X(ERR, "Err") X(LEN, "len") X(PUSH, "push") X(POP, "pop") \
    X(INSERT, "insert") X(REMOVE_AT, "removeAt") X(REMOVE, "remove") X(CLEAR, "clear") \
    X(INDEX_OF, "indexOf") X(HAS, "has") X(GET, "get") X(FORMAT, "format") X(PRINT, "print") \
    X(ASSERT, "assert") X(ASSERT_EQUAL, "assertEqual") X(VEC2, "vec2") X(VEC3, "vec3") \
    X(VEC4, "vec4") X(QUAT, "quat")
// clang-format on

typedef enum drs_token_kind {
    DRS_TOKEN_END,
    DRS_TOKEN_NAME,
    DRS_TOKEN_NUMBER,
    DRS_TOKEN_STRING,
    DRS_TOKEN_ANNOTATION,
#define X(name, text) DRS_TOKEN_##name,
    DRS_PUNCTUATION(X)
#undef X
} drs_token_kind;

typedef enum drs_keyword {
    DRS_WORD_PLAIN,
#define X(name, text) DRS_WORD_##name,
    DRS_WORDS(X)
#undef X
    DRS_WORD_COUNT,
} drs_keyword;

// Equal texts have one of these.
typedef struct drs_name {
    const char *text;
    uint32_t length, index;
    drs_keyword word;
    struct drs_local *local; // the innermost of this name, while a body is checked
    uint32_t literal;        // its place in the heap, once it is a string there
} drs_name;

// What the parser found a token to be, where its spacing depends on that.
typedef enum drs_token_role {
    DRS_PLAIN_TOKEN,
    DRS_PREFIX,  // a unary operator
    DRS_ANGLE,   // round a type's arguments; ">=" is then two tokens
    DRS_POSTFIX, // the bracket of a call, an index or a list of parameters
    DRS_INFIX,   // a binary operator, or the colon before a base
    DRS_LEADER,  // the first of a statement, declaration, field or arm
} drs_token_role;

typedef struct drs_token {
    drs_token_kind kind;
    drs_token_role role;
    bool starts_line;
    uint32_t start, end;
    drs_name *name; // also a string's contents, and a number's unit
    double number;
} drs_token;

// Each with the members that it uses.
typedef enum drs_syntax {
    DRS_NODE_BROKEN,
    DRS_NODE_NUMBER, // number, name (its unit)
    DRS_NODE_STRING, // name
    DRS_NODE_NAME,   // name
    DRS_NODE_GROUP,  // left
    DRS_NODE_LIST,   // items
    DRS_NODE_MAP,    // items, each a PAIR
    DRS_NODE_PAIR,   // name or left, right
    DRS_NODE_RECORD, // name, items, each a PAIR
    DRS_NODE_MATCH,  // left, items, each an ARM
    DRS_NODE_ARM,    // name, left (a NAME to bind), right
    DRS_NODE_UNARY,  // sign, left
    DRS_NODE_BINARY, // sign, left, right
    DRS_NODE_MEMBER, // left, name
    DRS_NODE_MAYBE,  // left?.name
    DRS_NODE_INDEX,  // left, right
    DRS_NODE_CALL,   // left, items
    DRS_NODE_TRY,    // left
    // What the checker turns those into.
    DRS_NODE_CONSTANT,   // words
    DRS_NODE_LOCAL,      // local
    DRS_NODE_VARIANT,    // member, items (its payload)
    DRS_NODE_FIELD,      // left, member
    DRS_NODE_LANE,       // left, index
    DRS_NODE_ROW,        // left, an entity, as a component
    DRS_NODE_CELL,       // left, an entity; field
    DRS_NODE_INVOKE,     // routine, items
    DRS_NODE_HOST_CALL,  // index (of its import), operation, items
    DRS_NODE_CONVERSION, // name (the method), items
    DRS_NODE_BUILT_IN,   // name, items, index (of a format's pieces)
    DRS_NODE_WIDEN,      // left, in which entities become f64

    DRS_NODE_BLOCK,  // items
    DRS_NODE_LET,    // name, written, right, mutable; also a constant
    DRS_NODE_ASSIGN, // sign, left, right
    DRS_NODE_IF,     // left (a NAME to bind), right, body, other
    DRS_NODE_WHILE,  // right, body
    DRS_NODE_FOR,    // items (one NAME or two), right, body
    DRS_NODE_RANGE,  // left, right
    DRS_NODE_QUERY,  // items, each a TYPE whose sign is MINUS if it is a `without`
    DRS_NODE_RETURN, // right
    DRS_NODE_BREAK,
    DRS_NODE_CONTINUE,
    DRS_NODE_AWAIT,  // name, items
    DRS_NODE_SPAWN,  // name, items
    DRS_NODE_SCOPE,  // name, body
    DRS_NODE_EMIT,   // right, a RECORD
    DRS_NODE_BECOME, // name

    DRS_NODE_TYPE,        // name, items
    DRS_NODE_OPTION_TYPE, // left
    DRS_NODE_SLOT,        // a field, variant or parameter: name, written, right, mutable
    DRS_NODE_ANNOTATION,  // name, items, each a PAIR
    DRS_NODE_IMPORT,      // items, right (the path), name (after `as`)
    DRS_NODE_DATA,        // name, written (its base), items
    DRS_NODE_ENUM,        // name, items
    DRS_NODE_EVENT,       // name, items
    DRS_NODE_FN,          // name, items, written, body
    DRS_NODE_TASK,        // name, items, body
    DRS_NODE_HANDLER,     // name, left (a NAME to bind), body
    DRS_NODE_STATE,       // name, body (its `enter`), items
    DRS_NODE_COMPONENT,   // name, items, from_host
    DRS_NODE_ENTITY,      // name, items, other (a BLOCK of the NAMEs that it requires)
    DRS_NODE_SYSTEM,      // name, items, each a CLAUSE; right (its rate), body
    DRS_NODE_CLAUSE,      // word, name, written
    DRS_NODE_PREFAB,      // name, items, each a RECORD
} drs_syntax;

typedef struct drs_node {
    drs_syntax kind;
    union {
        drs_token_kind sign;
        drs_keyword word;
        drs_operation operation; // for a host function that has one; else DRS_SERVE
    };
    uint32_t start, end;
    uint32_t name_start;
    uint32_t count; // of items
    uint32_t index;
    uint16_t depth;
    bool mutable, from_host;
    bool owner_checked;  // of a MEMBER, whose `left` already has its type
    bool named_constant; // then `written` is the type that it was declared with
    drs_name *name;
    double number;
    struct drs_node *left, *right, *written, *body, *other, *items, *annotations, *next;
    struct drs_type_info *type;
    struct drs_local *scope; // of a statement: the innermost local that it sees
    union {
        const drs_word *words;
        struct drs_local *local;
        struct drs_member_info *member;
        struct drs_field_info *field;
        struct drs_routine *routine;
        struct drs_loop *loop;
        struct drs_symbol *symbol; // of a declaration
    };
} drs_node;

#define DRS_EACH(item, node) for (drs_node * (item) = (node)->items; (item); (item) = (item)->next)

static inline bool drs_is_reserved(const drs_name *name)
{
    return name->word != DRS_WORD_PLAIN && name->word <= DRS_WORD_STRING;
}

static inline bool drs_is_ordering(drs_token_kind sign)
{
    return sign == DRS_TOKEN_LESS || sign == DRS_TOKEN_AT_MOST || sign == DRS_TOKEN_MORE ||
           sign == DRS_TOKEN_AT_LEAST;
}

static inline bool drs_is_assignment(drs_token_kind sign)
{
    return sign == DRS_TOKEN_ASSIGN ||
           (sign >= DRS_TOKEN_PLUS_ASSIGN && sign <= DRS_TOKEN_SLASH_ASSIGN);
}

const char *drs_sign_text(drs_token_kind kind);

#endif
