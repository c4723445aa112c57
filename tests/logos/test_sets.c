#include "logos/sets.h"
#include "support/support.h"

static void lay_out_pictures(void) {
    shell("mkdir -p s/images/train s/images/val s/labels/train s/labels/val && for f in train/a train/free "
          "val/b; do vips black s/images/$f.png 200 100; done");
}

// The box 50,20 40x30 of "Ünï co" in a.png, and free.png with none, are to train on; b.png is to test on.
static void assert_read_alike(void) {
    g_autoptr(GError) error = NULL;
    g_autoptr(RmLogoSet) set = rm_logo_set_open("s", RM_TO_TRAIN, &error),
                         test = set ? rm_logo_set_open("s/", RM_TO_TEST, NULL) : NULL;
    assert_string_equal(error ? error->message : "", "");
    require(set && test && set->photos->len == 2 && test->photos->len == 1);
    g_autoptr(GArray) labels = NULL;
    g_autoptr(RmImage) halved = rm_boxed_photo_read(set->photos->pdata[0], 100, &labels, NULL);
    require(halved && labels->len == 1);
    RmLabel label = g_array_index(labels, RmLabel, 0);
    assert_string_equal(g_quark_to_string(label.brand), "Ünï co");
    assert_float_equal(label.box.x, 25, 1e-4);
    assert_float_equal(label.box.y, 10, 1e-4);
    assert_float_equal(label.box.width, 20, 1e-4);
    assert_float_equal(label.box.height, 15, 1e-4);
}

static void write_text(const char *path, const char *text) {
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void a_spreadsheet_is_read(G_GNUC_UNUSED void **state) {
    lay_out_pictures();
    write_text("s/Boxes.csv", "\xef\xbb\xbf"
                              "Brand;Image;X;Y;W;H\r\nÜnï co "
                              ";images\\train\\a.png;50,0;20;40;30\r\n;free.png;;;;\r\nx;b.png;1;1;9;9\r\n");
    assert_read_alike();
}

static void coco_is_read(G_GNUC_UNUSED void **state) {
    lay_out_pictures();
    write_text("s/instances_train.json",
               "{\"images\":[{\"id\":7,\"file_name\":\"a.png\"}],\"categories\":[{\"id\":0,\"name\":\"x\"},{"
               "\"id\":3,\"name\":\"Ünï co\"}],"
               "\"annotations\":[{\"image_id\":7,\"category_id\":3,\"bbox\":[50,20.0,40,30]}]}");
    assert_read_alike();
}

static void yolo_is_read_however_its_names_are_kept(G_GNUC_UNUSED void **state) {
    static const char *const names[][2] = {
        {"s/classes.txt", "x\r\nÜnï co\r\n"},
        {"s/data.yaml", "nc: 2\nnames: ['x', \"Ünï co\"]\n"},
        {"s/data.yaml", "names:\r\n  0: x\r\n  1: Ünï co # ours\r\nnc: 2\r\n"},
        {"s/data.yml", "names:\n- x\n- 'Ünï co'\n"}};
    lay_out_pictures();
    write_text("s/labels/train/a.txt", "1 0.35  0.35 0.2 0.3\r\n\r\n");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        write_text(names[i][0], names[i][1]);
        assert_read_alike();
        shell("rm %s", names[i][0]);
    }
}

static void bad_labels_are_named(G_GNUC_UNUSED void **state) {
    static const char *const cases[][3] = {
        {"s/labels/train/a.txt", "0 0.5 0.5 0.1 0.1", "a.txt: class 0 has no name"},
        {"s/labels/train/a.txt", "0 50 20 40 30", "a.txt: line 1"},
        {"s/coco.json", "{\"annotations\": [", "coco.json: line 1"},
        {"s/boxes.csv", "image,brand,x,y,w,h\nc.png,x,1,1,2,2", "no picture is named \"c.png\""},
        {"s/boxes.csv", "image,brand,x,y,w,h\na.png,x,1,1,wide,2", "a.png lacks its brand, place or size"}};
    lay_out_pictures();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GError *error = NULL;
        write_text(cases[i][0], cases[i][1]);
        assert_null(rm_logo_set_open("s", RM_TO_TRAIN, &error));
        assert_failed_with(&error, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_spreadsheet_is_read),
        scratch_test(coco_is_read),
        scratch_test(yolo_is_read_however_its_names_are_kept),
        scratch_test(bad_labels_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
