#include "content/font.h"
#include "support/test.h"

// The texel under a point given as shares of the glyph's quad.
static uint8_t texel(const uint8_t *atlas, const drift_glyph *glyph, float across, float down)
{
    const drift_font *font = drift_font_built_in();
    const float x = (glyph->uv_corner.x + across * glyph->uv_size.x) * (float)font->atlas_width;
    const float y = (glyph->uv_corner.y + down * glyph->uv_size.y) * (float)font->atlas_height;
    return atlas[(uint32_t)y * font->atlas_width + (uint32_t)x];
}

TEST(latin_letters_are_there_and_others_are_question_marks)
{
    const drift_font *font = drift_font_built_in();
    for (uint32_t code = 0; code < 0x120; ++code) {
        const bool printable = (code >= 0x20 && code < 0x7F) || (code >= 0xA0 && code <= 0xFF);
        assert_int_equal(drift_font_glyph(font, code)->code_point, printable ? code : '?');
    }
    assert_int_equal(drift_font_glyph(font, 0x2192)->code_point, 0x2192);
    assert_int_equal(drift_font_glyph(font, 0x10FFFF)->code_point, '?');
    assert_true(drift_font_glyph(font, ' ')->size.x == 0);
}

static void a_capital_stands_on_the_baseline_and_an_o_has_a_hole(void **state)
{
    const drift_font *font = drift_font_built_in();
    const drift_glyph *bar = drift_font_glyph(font, 'I');
    assert_near(bar->corner.y + bar->size.y / 2, -font->cap_height / 2, 1e-3);
    assert_near(font->cap_height, 2048.0 / 2816, 0.005); // from Inter's own metrics
    assert_true(texel(*state, bar, 0.5f, 0.5f) > 128);
    const drift_glyph *ring = drift_font_glyph(font, 'O');
    assert_int_equal(texel(*state, ring, 0.5f, 0.5f), 0);
    assert_true(texel(*state, ring, 0.18f, 0.5f) > 128);
}

static void the_field_rises_at_the_stated_rate(void **state)
{
    const drift_font *font = drift_font_built_in();
    const drift_glyph *bar = drift_font_glyph(font, 'I');
    const float step = 1 / (bar->uv_size.x * (float)font->atlas_width);
    const int rise = texel(*state, bar, 4.5f * step, 0.5f) - texel(*state, bar, 1.5f * step, 0.5f);
    assert_near(rise / 255.0 * font->distance_range, 3 * step * bar->size.x, 0.001);
}

static void every_quad_fades_out_before_its_edge(void **state)
{
    const drift_font *font = drift_font_built_in();
    for (const drift_glyph *glyph = font->glyphs; glyph < font->glyphs + font->glyph_count;
         ++glyph) {
        for (int step = 0; step < 100 && glyph->size.x > 0; ++step) {
            const float along = ((float)step + 0.5f) / 100;
            assert_int_equal(
                texel(*state, glyph, along, 0.001f) | texel(*state, glyph, along, 0.999f), 0);
            assert_int_equal(
                texel(*state, glyph, 0.001f, along) | texel(*state, glyph, 0.999f, along), 0);
        }
    }
}

TEST(letters_are_kerned_and_digits_keep_still)
{
    const drift_font *font = drift_font_built_in();
    assert_true(drift_font_kerning(font, drift_font_glyph(font, 'A'), drift_font_glyph(font, 'V')) <
                -0.03f);
    assert_true(
        drift_font_kerning(font, drift_font_glyph(font, 'H'), drift_font_glyph(font, 'H')) == 0);
    for (uint32_t code = '0'; code <= '9'; ++code) {
        const drift_glyph *digit = drift_font_glyph(font, code);
        assert_true(digit->advance == drift_font_glyph(font, '0')->advance);
        for (uint32_t other = 0; other < font->glyph_count; ++other) {
            assert_true(drift_font_kerning(font, digit, &font->glyphs[other]) == 0);
            assert_true(drift_font_kerning(font, &font->glyphs[other], digit) == 0);
        }
    }
}

static int draw_atlas(void **state)
{
    *state = drift_font_draw_atlas(drift_font_built_in(), NULL);
    return 0;
}

static int free_atlas(void **state)
{
    drift_free(NULL, *state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(latin_letters_are_there_and_others_are_question_marks),
        cmocka_unit_test(a_capital_stands_on_the_baseline_and_an_o_has_a_hole),
        cmocka_unit_test(the_field_rises_at_the_stated_rate),
        cmocka_unit_test(every_quad_fades_out_before_its_edge),
        cmocka_unit_test(letters_are_kerned_and_digits_keep_still),
    };
    return cmocka_run_group_tests(tests, draw_atlas, free_atlas);
}
