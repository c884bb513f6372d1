#include "tools/bake/import/zip.h"

#include "tools/bake/import/inflate.h"

// Where each record keeps its fields.
enum {
    END_MARK = 0x06054B50,
    END_COUNT = 10,
    END_DIRECTORY = 16,
    END_SIZE = 22,
    LOCATOR_MARK = 0x07064B50,
    LOCATOR_END = 8,
    LOCATOR_SIZE = 20,
    WIDE_END_COUNT = 32,
    WIDE_END_DIRECTORY = 48,
    ENTRY_MARK = 0x02014B50,
    ENTRY_METHOD = 10,
    ENTRY_CHECKSUM = 16,
    ENTRY_PACKED_SIZE = 20,
    ENTRY_PLAIN_SIZE = 24,
    ENTRY_LENGTHS = 28, // of its name, extra fields and comment
    ENTRY_HEADER = 42,
    ENTRY_SIZE = 46,
    HEADER_LENGTHS = 26,
    HEADER_SIZE = 30,
};

enum {
    WIDE_SIZES_FIELD = 1,
    STORED = 0,
    DEFLATED = 8,
};

static drift_bytes span(const drift_zip *zip, uint64_t at, uint64_t size)
{
    if (at > zip->file.size || size > zip->file.size - at) {
        drift_builder_fail(zip->builder, DRIFT_ERROR_FORMAT, "its zip archive is damaged");
        return (drift_bytes){0};
    }
    return (drift_bytes){zip->file.data + at, (size_t)size};
}

static uint64_t field(const drift_zip *zip, uint64_t at, uint32_t size)
{
    const drift_bytes bytes = span(zip, at, size);
    return drift_little_bits(bytes.data, (uint32_t)bytes.size);
}

// Each number that did not fit its own field is in an extra one, in this order.
static void read_wide_sizes(const drift_zip *zip, uint64_t at, uint64_t end, drift_zip_entry *entry)
{
    uint64_t *const numbers[] = {&entry->size, &entry->packed_size, &entry->header_at};
    while (at + 4 <= end && field(zip, at, 2) != WIDE_SIZES_FIELD) {
        at += 4 + field(zip, at + 2, 2);
    }
    at += 4;
    for (uint32_t i = 0; i < DRIFT_COUNT(numbers); ++i) {
        if (*numbers[i] == UINT32_MAX && at + 8 <= end) {
            *numbers[i] = field(zip, at, 8);
            at += 8;
        }
    }
}

// Gives where the next one is.
static uint64_t read_entry(const drift_zip *zip, uint64_t at, drift_zip_entry *entry)
{
    if (field(zip, at, 4) != ENTRY_MARK) {
        drift_builder_fail(zip->builder, DRIFT_ERROR_FORMAT, "its zip archive is damaged");
    }
    const uint64_t name_size = field(zip, at + ENTRY_LENGTHS, 2);
    const uint64_t extra = at + ENTRY_SIZE + name_size;
    const uint64_t comment = extra + field(zip, at + ENTRY_LENGTHS + 2, 2);
    *entry = (drift_zip_entry){drift_words_of_bytes(span(zip, at + ENTRY_SIZE, name_size)),
                               (uint32_t)field(zip, at + ENTRY_METHOD, 2),
                               (uint32_t)field(zip, at + ENTRY_CHECKSUM, 4),
                               field(zip, at + ENTRY_PLAIN_SIZE, 4),
                               field(zip, at + ENTRY_PACKED_SIZE, 4),
                               field(zip, at + ENTRY_HEADER, 4)};
    read_wide_sizes(zip, extra, comment, entry);
    return comment + field(zip, at + ENTRY_LENGTHS + 4, 2);
}

drift_zip drift_zip_open(drift_builder *builder, drift_bytes file)
{
    drift_zip zip = {builder, file, NULL, 0};
    // A comment may follow the record that ends the archive.
    size_t after = file.size;
    while (after >= END_SIZE && field(&zip, after - END_SIZE, 4) != END_MARK) {
        --after;
    }
    if (after < END_SIZE) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                           "the file is truncated, or is not a zip archive");
        return zip;
    }
    const size_t end = after - END_SIZE;
    uint64_t count = field(&zip, end + END_COUNT, 2);
    uint64_t at = field(&zip, end + END_DIRECTORY, 4);
    if (end >= LOCATOR_SIZE && field(&zip, end - LOCATOR_SIZE, 4) == LOCATOR_MARK) {
        const uint64_t wide = field(&zip, end - LOCATOR_SIZE + LOCATOR_END, 8);
        count = field(&zip, wide + WIDE_END_COUNT, 4);
        at = field(&zip, wide + WIDE_END_DIRECTORY, 8);
    }
    span(&zip, at, count * ENTRY_SIZE);
    zip.entries = drift_builder_take(builder, count, sizeof(drift_zip_entry));
    for (uint32_t i = 0; i < count && !builder->failed; ++i) {
        at = read_entry(&zip, at, &zip.entries[i]);
    }
    zip.entry_count = builder->failed ? 0 : (uint32_t)count;
    return zip;
}

static uint64_t key_of(drift_words name)
{
    name.at += name.at < name.end && *name.at == '/';
    return drift_words_key(name);
}

const drift_zip_entry *drift_zip_find(const drift_zip *zip, drift_words name)
{
    const uint64_t key = key_of(name);
    for (uint32_t i = 0; i < zip->entry_count; ++i) {
        if (drift_builder_spend(zip->builder, 1) && key_of(zip->entries[i].name) == key) {
            return &zip->entries[i];
        }
    }
    return NULL;
}

drift_bytes drift_zip_read(const drift_zip *zip, const drift_zip_entry *entry)
{
    const uint64_t lengths = entry->header_at + HEADER_LENGTHS;
    const drift_bytes packed = span(
        zip, entry->header_at + HEADER_SIZE + field(zip, lengths, 2) + field(zip, lengths + 2, 2),
        entry->packed_size);
    if (entry->method == STORED) {
        return packed;
    }
    if (entry->method != DEFLATED) {
        drift_builder_fail(zip->builder, DRIFT_ERROR_UNSUPPORTED,
                           "its part \"%.*s\" is packed by zip's method %u, and not deflated",
                           DRIFT_QUOTED(entry->name), entry->method);
    }
    const uint8_t *bytes =
        drift_builder_inflate(zip->builder, packed, entry->size, &entry->checksum);
    return (drift_bytes){bytes, bytes ? (size_t)entry->size : 0};
}
