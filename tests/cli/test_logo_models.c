// Training the logo networks, and scoring a rendered match.
#include "support/cli.h"
#include "support/sponsors.h"

static int lay_out(void **state) {
    int status = enter_scratch(state);
    write_broadcast();
    return status;
}

static void own_boxes_train_a_detector_that_joins_the_templates(G_GNUC_UNUSED void **state) {
    shell("mkdir own && cp early.png late.png own && printf "
          "'image,brand,x,y,w,h\\nlate.png,Bamfit,52,132,154,32\\n' >own/boxes.csv");
    reelmap(0, "train logos own --epochs 1 --batch 4 -o own.onnx");
    reelmap(0, "detect --model own.onnx --logos sponsors late.png");
    assert_true(strstr(printed, "Bamfit") && strstr(printed, "=Quorvex"));
    reelmap(0, "eval logos own --model own.onnx --json");
    json_auto_t *scores = json_loads(printed, 0, NULL);
    assert_true(number_at(scores, "logo_pictures/map50") == 1);
}

static void generated_logos_train_both_one_shot_networks(G_GNUC_UNUSED void **state) {
    reelmap(0, "synth logos --count 3 -o drawn");
    reelmap(0, "synth logos --count 3 -o again");
    shell("diff -r drawn again");
    reelmap(0,
            "train logos drawn --network embedding --epochs 1 --batch 16 --rate 0.00001 -o embedding.onnx");
    reelmap(0, "train logos drawn --network detector --epochs 1 --batch 2 --rate 0.00001 -o detector.onnx");
    reelmap(0, "detect --logos sponsors --model embedding.onnx --model detector.onnx early.png");
    assert_true(g_str_has_prefix(printed, "Halcyon"));
    refused(1, "train logos drawn -o embedding.onnx", "embedding.onnx");
}

static void a_rendered_match_is_followed_through_pans_cuts_and_rotations(G_GNUC_UNUSED void **state) {
    reelmap(0, "synth match --count 24 -o stadium");
    reelmap(0, "eval logos stadium --json");
    json_auto_t *scores = json_loads(printed, 0, NULL);
    assert_true(number_at(scores, "brand_seconds/seconds") > 30 &&
                number_at(scores, "brand_seconds/f1") > 0.85);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(own_boxes_train_a_detector_that_joins_the_templates),
        cmocka_unit_test(generated_logos_train_both_one_shot_networks),
        cmocka_unit_test(a_rendered_match_is_followed_through_pans_cuts_and_rotations),
    };
    return cmocka_run_group_tests(tests, lay_out, leave_scratch);
}
