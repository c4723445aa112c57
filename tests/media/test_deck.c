#include "support/support.h"

#include "base/files.h"
#include "base/limits.h"
#include "media/deck.h"
#include "media/deck_office.h"

#include <glib/gstdio.h>
#include <string.h>

enum { RED = 0xff0000, BLUE = 0x0000ff, WHITE = 0xffffff, WIDTH = 64, HEIGHT = 48 };

// Poppler rebuilds the table of objects that this leaves out. Every page is red in the square from (0, 0) to
// (100, 100), and blue in the one to its right.
static void write_pdf(const char *path, const char *const *page_entries) {
    g_autoptr(GString) kids = g_string_new(NULL), pages = g_string_new(NULL);
    int count = 0;
    for (; page_entries[count]; count++) {
        g_string_append_printf(kids, "%d 0 R ", count + 4);
        g_string_append_printf(
            pages, "%d 0 obj <</Type/Page/Parent 2 0 R/Resources<<>>/Contents 3 0 R %s>> endobj\n", count + 4,
            page_entries[count]);
    }
    const char *drawing = "1 0 0 rg 0 0 100 100 re f 0 0 1 rg 100 0 100 100 re f";
    g_autofree char *text =
        g_strdup_printf("%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
                        "2 0 obj <</Type/Pages/Count %d/Kids[%s]>> endobj\n"
                        "3 0 obj <</Length %zu>> stream\n%s\nendstream endobj\n%s"
                        "trailer <</Root 1 0 R/Size %d>>\n",
                        count, kids->str, strlen(drawing), drawing, pages->str, count + 4);
    require(rm_file_write(path, text, strlen(text), NULL));
}

static void write_plain_pdf(const char *path) {
    write_pdf(path, (const char *[]){"/MediaBox[0 0 200 100]", NULL});
}

// `bands` are the values of every pixel.
static void write_picture(const char *path, int count, const char *bands) {
    shell("vips black black.v 40 20 --bands %d && vips linear black.v '%s' 1 '%s' --uchar", count, path,
          bands);
}

static RmDeck *load(const char *path, const char *password, int pages) {
    RmDeck *deck = rm_deck_open(path, password, NULL);
    require(deck);
    assert_int_equal(rm_deck_load(deck, NULL), pages);
    return deck;
}

static void assert_refused(const char *path, const char *password, const char *words) {
    GError *error = NULL;
    g_autoptr(RmDeck) deck = rm_deck_open(path, password, &error);
    assert_true(!deck || rm_deck_load(deck, &error) == -1);
    require(error && strstr(error->message, path));
    assert_failed_with(&error, words);
}

static int colour_at(const RmImage *picture, int x, int y) {
    const uint8_t *pixel = rm_image_at(picture, x, y);
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static void assert_page(RmDeck *deck, int index, double aspect, int top_left, int bottom_right) {
    g_auto(RmDeckPage) page = {0};
    require(rm_deck_render(deck, index, WIDTH, HEIGHT, &page, NULL));
    assert_true(page.picture->width == WIDTH && page.picture->height == HEIGHT);
    assert_float_equal(page.aspect, aspect, 1e-6);
    assert_int_equal(colour_at(page.picture, 0, 0), top_left);
    assert_int_equal(colour_at(page.picture, WIDTH - 1, HEIGHT - 1), bottom_right);
    assert_null(page.title);
}

static char *digest(const char *path) {
    g_autoptr(RmDeck) deck = rm_deck_open(path, NULL, NULL);
    require(deck);
    return g_strdup(rm_deck_digest(deck));
}

static bool have_one_digest(const char *a, const char *b) {
    g_autofree char *first = digest(a), *second = digest(b);
    return g_str_equal(first, second);
}

static void huge_cropped_rotated_and_mixed_pages_fill_the_picture(G_GNUC_UNUSED void **state) {
    const char *path = "-a b:%d přednáška #1.pdf";
    write_pdf(path, (const char *[]){"/MediaBox[0 0 200 100]", "/MediaBox[0 0 900 900]/CropBox[100 0 200 50]",
                                     "/MediaBox[0 0 200 100]/Rotate 270", "/MediaBox[0 0 2000000 1000000]",
                                     "/MediaBox[99 0 101 1]", NULL});
    g_autoptr(RmDeck) deck = load(path, NULL, 5);
    assert_page(deck, 0, 2, RED, BLUE);
    assert_page(deck, 1, 2, BLUE, BLUE);
    assert_page(deck, 2, 0.5, BLUE, RED);
    assert_page(deck, 3, 2, WHITE, WHITE);
    assert_page(deck, 4, 2, RED, BLUE);
    GError *error = NULL;
    assert_false(rm_deck_render(deck, 5, WIDTH, HEIGHT, &(RmDeckPage){0}, &error));
    assert_failed_with(&error, "there is no page 6");
}

static void threads_render_one_deck_together(G_GNUC_UNUSED void **state) {
    write_pdf("deck.pdf", (const char *[]){"/MediaBox[0 0 100 100]", "/MediaBox[100 0 200 100]", NULL});
    g_autoptr(RmDeck) deck = load("deck.pdf", NULL, 2);
    int right = 0;
#pragma omp parallel for num_threads(4) reduction(+ : right)
    for (int i = 0; i < 200; i++) {
        g_auto(RmDeckPage) page = {0};
        right += rm_deck_render(deck, i % 2, WIDTH, HEIGHT, &page, NULL) &&
                 colour_at(page.picture, 9, 9) == (i % 2 ? BLUE : RED);
    }
    assert_int_equal(right, 200);
}

static void a_locked_pdf_takes_its_password(G_GNUC_UNUSED void **state) {
    write_plain_pdf("plain.pdf");
    shell("lock() { qpdf --no-warn --warning-exit-0 --encrypt \"$1\" owner 256 -- plain.pdf $2; }; "
          "lock secret locked.pdf && lock 'příliš' czech.pdf && lock 'café' french.pdf && lock '' owned.pdf");
    assert_refused("locked.pdf", NULL, "locked; give its password with --password");
    assert_refused("locked.pdf", "guess", "the password is wrong");
    const char *const cases[][2] = {{"locked.pdf", "secret"}, {"czech.pdf", "příliš"},
                                    {"french.pdf", "café"},   {"owned.pdf", NULL},
                                    {"owned.pdf", "secret"},  {"plain.pdf", "secret"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(RmDeck) deck = load(cases[i][0], cases[i][1], 1);
        assert_int_equal(rm_deck_is_locked(deck), i < 3);
        assert_page(deck, 0, 2, RED, BLUE);
    }
}

static void a_bad_deck_is_refused_with_its_cause(G_GNUC_UNUSED void **state) {
    write_plain_pdf("plain.pdf");
    write_pdf("none.pdf", (const char *[]){NULL});
    g_autofree const char **many = g_new0(const char *, RM_MAX_DECK_PAGES + 2);
    for (int i = 0; i <= RM_MAX_DECK_PAGES; i++)
        many[i] = "";
    write_pdf("many.pdf", many);
    shell("touch empty.pdf && echo hello >text.pdf && head -c 60 plain.pdf >cut.pdf && mkdir folder");
    assert_refused("missing.pdf", NULL, "No such file");
    assert_refused("empty.pdf", NULL, "the file is empty");
    assert_refused("text.pdf", NULL, "not a PDF");
    assert_refused("cut.pdf", NULL, "the PDF is damaged");
    assert_refused("none.pdf", NULL, "the PDF has no pages");
    assert_refused("many.pdf", NULL, "more than the limit of 20000");
    assert_refused("folder", NULL, "holds no page pictures");
}

static void a_folder_is_read_in_natural_order(G_GNUC_UNUSED void **state) {
    shell("mkdir -p deck/old.png && echo x >deck/notes.txt && echo x >deck/.slide1.png");
    write_picture("deck/slide2.png", 3, "255 0 0");
    write_picture("deck/Slide10.PNG", 4, "0 0 0 0");
    write_picture("deck/slide003.png", 3, "0 0 255");
    g_autoptr(RmDeck) deck = load("deck", NULL, 3);
    assert_page(deck, 0, 2, RED, RED);
    assert_page(deck, 1, 2, BLUE, BLUE);
    assert_page(deck, 2, 2, WHITE, WHITE);

    shell("echo x >deck/slide1.jpg");
    g_autoptr(RmDeck) spoilt = load("deck", NULL, 4);
    GError *error = NULL;
    assert_false(rm_deck_render(spoilt, 0, WIDTH, HEIGHT, &(RmDeckPage){0}, &error));
    assert_failed_with(&error, "deck/slide1.jpg: not a JPEG");
}

static void the_digest_follows_contents_and_order_alone(G_GNUC_UNUSED void **state) {
    shell("mkdir a && echo 1 >a/1.png && echo 2 >a/2.png && for d in moved swapped edited; do cp -r a $d; "
          "done");
    shell("echo x >moved/notes.txt && mv swapped/1.png swapped/3.png && echo 3 >edited/2.png");
    assert_true(have_one_digest("a", "moved"));
    assert_false(have_one_digest("a", "swapped"));
    assert_false(have_one_digest("a", "edited"));
    write_plain_pdf("a.pdf");
    shell("cp a.pdf moved.pdf && sed 's/1 0 0 rg/0 1 0 rg/' a.pdf >edited.pdf");
    assert_true(have_one_digest("a.pdf", "moved.pdf"));
    assert_false(have_one_digest("a.pdf", "edited.pdf"));
}

static void what_is_rendered_is_what_was_digested(G_GNUC_UNUSED void **state) {
    write_plain_pdf("deck.pdf");
    shell("mkdir deck");
    write_picture("deck/1.png", 3, "255 0 0");
    g_autoptr(RmDeck) pdf = rm_deck_open("deck.pdf", NULL, NULL), folder = load("deck", NULL, 1);
    shell("echo gone >deck.pdf");
    write_picture("deck/1.png", 3, "0 0 255");
    assert_int_equal(rm_deck_load(pdf, NULL), 1);
    assert_page(pdf, 0, 2, RED, BLUE);
    GError *error = NULL;
    assert_false(rm_deck_render(folder, 0, WIDTH, HEIGHT, &(RmDeckPage){0}, &error));
    assert_failed_with(&error, "deck/1.png: the picture changed");
}

// The script finds the test's folder in $here, and LibreOffice's options in $profile, $out and $input.
static void mock_office(const char *here, const char *script) {
    g_autofree char *text =
        g_strdup_printf("#!/bin/sh\nhere='%s' profile=$1 out=$7 input=$8\n%s\n", here, script);
    require(rm_file_write("bin/soffice", text, strlen(text), NULL) && g_chmod("bin/soffice", 0700) == 0);
}

static void a_presentation_goes_through_libreoffice(void **state) {
    const char *path = "-q3 $(x).PPTX";
    write_plain_pdf("made.pdf");
    require(rm_file_write(path, "PK\3\4", 4, NULL) && rm_file_write("text.odp", "hello", 5, NULL));
    g_autofree char *usual = g_strdup(g_getenv("PATH"));
    g_autofree char *mocked = g_strdup_printf("%s/bin:%s", (char *)*state, usual);
    g_setenv("PATH", *state, true);
    assert_refused(path, NULL, "install that, or export it as a PDF");
    g_setenv("PATH", mocked, true);
    assert_refused("text.odp", NULL, "not a PowerPoint or OpenDocument presentation");

    mock_office(*state, "echo $out >$here/used; test $profile = -env:UserInstallation=file://$out/profile && "
                        "mkdir -p $out/profile/user && grep -q PK $input && cp $here/made.pdf $out/deck.pdf");
    g_autoptr(RmDeck) deck = load(path, NULL, 1);
    assert_page(deck, 0, 2, RED, BLUE);
    shell("test -s used && test ! -e \"$(cat used)\"");

    // What it may not do must fail for want of permission.
    g_autofree char *outside = NULL;
    g_close(g_file_open_tmp("reelmap-secret-XXXXXX", &outside, NULL), NULL);
    g_autofree char *prying =
        g_strdup_printf("cat %s 2>&1 | grep -q denied && bash -c ': </dev/tcp/127.0.0.1/9' 2>&1 | grep -q "
                        "denied && cp $here/made.pdf $out/deck.pdf",
                        outside);
    g_setenv("LC_ALL", "C", true);
    mock_office(*state, prying);
    g_autoptr(RmDeck) confined = load(path, NULL, 1);
    assert_page(confined, 0, 2, RED, BLUE);
    g_remove(outside);

    mock_office(*state, "exit 0");
    assert_refused(path, NULL, "may be damaged or locked");
    mock_office(*state, "exit 1");
    assert_refused(path, NULL, "failed to convert it");
    mock_office(*state, "sleep 60");
    GError *error = NULL;
    g_autoptr(GBytes) file = rm_file_read(path, NULL);
    assert_null(rm_office_to_pdf(file, path, 1, &error));
    assert_failed_with(&error, "did not convert it within 1 s");
    g_setenv("PATH", usual, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(huge_cropped_rotated_and_mixed_pages_fill_the_picture),
        scratch_test(threads_render_one_deck_together),
        scratch_test(a_locked_pdf_takes_its_password),
        scratch_test(a_bad_deck_is_refused_with_its_cause),
        scratch_test(a_folder_is_read_in_natural_order),
        scratch_test(the_digest_follows_contents_and_order_alone),
        scratch_test(what_is_rendered_is_what_was_digested),
        scratch_test(a_presentation_goes_through_libreoffice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
