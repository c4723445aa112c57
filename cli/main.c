// Reads the command line, and hands its options to the library.
#include "commands.h"
#include "terminal.h"

#include <locale.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    INDEX = 1,
    CLASSIFY = 2,
    TRAIN = 4,
    EVAL = 8,
    SYNTH = 16,
    MATCH = 32,
    EXPORT = 64,
    DETECT = 128,
    WATCH = 256,
    COMPARE = 512,
    FEATURES = 1024,
    SEARCH = 2048,
    CLIP = 4096,
    LABEL = 8192
};

typedef struct {
    const char *name;
    const char *arguments, *summary;
    int flag;
    guint least_arguments;
    int (*run)(const Invocation *call);
} Command;

static const Command commands[] = {
    {"index", "INPUT...", "Write a timeline and a report for each recording, transcript or room.", INDEX, 0,
     run_index},
    {"watch", "URL|FILE|-", "Print what a live source shows, a line for each frame analysed.", WATCH, 1,
     run_watch},
    {"classify", "IMAGE...", "Say what is on screen in still pictures.", CLASSIFY, 1, run_classify},
    {"match", "--deck D IMAGE...", "Find the deck's page in photos or frames.", MATCH, 1, run_match},
    {"detect", "--logos DIR IMAGE...", "Find logos in still pictures.", DETECT, 1, run_detect},
    {"compare", "DIR...", "Rank events by what their logos were worth.", COMPARE, 1, run_compare},
    {"features", "INPUT...", "Write the features of sound, words or a room as CSV and .npy.", FEATURES, 0,
     run_features},
    {"search", "[TEXT...]", "Find slide text, speech or a pictured slide in a library.", SEARCH, 0,
     run_search},
    {"clip", "[TEXT...] -o FILE", "Make a playlist or one video of what a search finds.", CLIP, 0, run_clip},
    {"label", "RECORDING...", "Label frames in the browser, for training.", LABEL, 1, run_label},
    {"export", "DIR", "Write results as one page, a table, chapters, a PDF of the slides, and more.", EXPORT,
     1, run_export},
    {"train", "TASK DIR...", "Train a model: screen, slides, finder, logos, voices, meeting or skin.", TRAIN,
     2, run_train},
    {"eval", "TASK INPUT...", "Score screen, slides, logos, meeting or skin against true labels.", EVAL, 2,
     run_eval},
    {"synth", "TASK -o PATH", "Make data: screen, call, slides, lecture, logos, match or meeting.", SYNTH, 1,
     run_synth},
};

// `value` is NULL for a switch. All but output, format and json go to reelmap_set().
static const struct {
    const char *name, *value, *help;
    int commands;
} options[] = {
    {"output", "DIR", "Where results go (reelmap-out/NAME)", INDEX | FEATURES},
    {"output", "FILE", "The model to write (TASK.onnx; meeting.json, skin.json)", TRAIN},
    {"output", "PATH", "The folder of pictures, or the MP4 file, to write", SYNTH},
    {"output", "FILE", "The file to write (in DIR, named for the format)", EXPORT},
    {"output", "FILE", "The .html, .m3u or .mp4 to write (playlist.html)", CLIP},
    {"output", "DIR", "Where the labelled pictures go (labels)", LABEL},
    {"output", "DIR", "Also write the timeline and report there", WATCH},
    {"output", "FILE", "Also write the comparison, as .html or .csv", COMPARE},
    {"format", "NAME",
     "html, csv, vtt, youtube, ffmetadata, mp4, edl, rttm, pdf or boxes (by the file's ending, else pdf)",
     EXPORT},
    {"force", NULL, "Replace a file that is there", EXPORT | CLIP},
    {"force", NULL, "Index a folder's recordings even if nothing has changed", INDEX},
    {"no-ocr", NULL, "Do not read the slides' text", INDEX | WATCH},
    {"language", "NAME", "Tesseract's name for the slides' language, such as deu or eng+fra (eng)",
     INDEX | WATCH},
    {"in", "DIR", "The library: a folder of results (reelmap-out)", SEARCH | CLIP},
    {"image", "FILE", "A slide, or a photo of one, to find in place of words", SEARCH | CLIP},
    {"screen", "CLASS", "Only while this was on screen, such as demo", SEARCH | CLIP},
    {"speaker", "NAME", "Only what this person said, or slides while they spoke", SEARCH | CLIP},
    {"brand", "NAME", "Only while this logo was on screen", SEARCH | CLIP},
    {"limit", "N", "The most hits (1000)", SEARCH | CLIP},
    {"moments", "FILE", "Moments saved from a report, or search --json, in place of a search", CLIP},
    {"pad", "S", "Seconds kept before and after speech (3)", CLIP},
    {"boxes", NULL, "Draw boxes around logos, rather than class screens", LABEL},
    {"logos", "DIR", "The same, starting from where these logos are found", LABEL},
    {"guess", "NAME", "What suggests a class: model or rules (model)", LABEL},
    {"count", "N", "Frames to offer (200)", LABEL},
    {"port", "N", "The port on 127.0.0.1 (any that is free)", LABEL},
    {"deck", "PDF|DIR", "A deck to find pages of; give it again for more", INDEX | MATCH | WATCH},
    {"deck", "PDF|DIR", "Pad every set's deck with this one; give it again for more", EVAL},
    {"straighten", "DIR", "Write each page found there, as photographed but straight", MATCH},
    {"deck", "PDF|DIR", "Photograph this deck instead of generated ones; give it again for more", SYNTH},
    {"password", "TEXT", "The password of a locked PDF", INDEX | WATCH | MATCH | TRAIN | EVAL | SYNTH},
    {"logos", "DIR", "The logos to look for: BRAND.png, .svg or .jpg, or several in BRAND/",
     INDEX | WATCH | DETECT | EVAL},
    {"spot-price", "N", "The price of a 30-second spot, to value the logos by", INDEX | WATCH},
    {"audience", "N", "Or the number of viewers, with --cpm", INDEX | WATCH},
    {"cpm", "N", "The price of a spot for each thousand viewers", INDEX | WATCH},
    {"min-exposure", "S", "The shortest exposure of a logo, and gap between two (0.5)", INDEX | WATCH | EVAL},
    {"transcript", "FILE", "What was said: VTT, SRT, SBV, Whisper's JSON, or a meeting program's text",
     INDEX | FEATURES},
    {"turns", "FILE", "Who spoke when, as an RTTM", INDEX | FEATURES},
    {"turns", "FILE", "Score this RTTM instead of listening", EVAL},
    {"tracks", "DIR", "A sound file for each person", INDEX},
    {"speakers", "N", "How many people speak (found from the sound)", INDEX | EVAL},
    {"room", "FILE", "A room's cameras and microphones; needs no INPUT", INDEX | FEATURES},
    {"gestures", "FILE", "A CSV of start, end, speaker and gesture", INDEX | FEATURES},
    {"method", "NAME", "bic, layered-hmm, multistream-dbn, mixed-state-dbn, early-fusion or combined",
     INDEX | TRAIN},
    {"lexicon", "N", "2 also says when notes are taken during an action (1)", INDEX},
    {"view", "NAME", "For meeting: the labels in NAME.VIEW.csv (actions)", TRAIN | EVAL},
    {"pitch", "NAME", "The tracker: correlation or sift (correlation)", FEATURES},
    {"skip", "T-T", "Leave this time out, such as half-time; give it again for more", INDEX},
    {"timeout", "S", "Open a stream again after this much silence (5)", WATCH},
    {"reconnect", "T", "Keep trying that for this long (30)", WATCH},
    {"only", "TRACKS", "The tracks to write, with commas between: screen, slides, logos, speakers, actions",
     INDEX | WATCH},
    {"start", "T", "Analyse from here, in seconds or [H:]MM:SS", INDEX | FEATURES},
    {"end", "T", "Analyse up to here", INDEX | FEATURES},
    {"crop", "WxH+X+Y", "Look only at this part of the picture", INDEX | WATCH},
    {"workers", "N", "Parts decoded at once (one a core, up to 3)", INDEX | WATCH | EVAL | FEATURES},
    {"exact", NULL, "Decode every frame", INDEX | EVAL},
    {"model", "FILE", "Use this model instead of the shipped one for its task",
     INDEX | WATCH | CLASSIFY | MATCH | DETECT | TRAIN | EVAL | FEATURES | LABEL | SEARCH | CLIP},
    {"arch", "NAME", "default, or reference for the two published networks", TRAIN},
    {"from", "FILE",
     "A model or ImageNet safetensors to start from; for voices, a model or none (the shipped model)", TRAIN},
    {"freeze", "LAYER", "The last layer to leave as it is, or none", TRAIN},
    {"epochs", "N", "Passes over the pictures (10)", TRAIN},
    {"batch", "N", "Pictures a step (32; reference 16, slides 64, logo embedding 256)", TRAIN},
    {"rate", "R", "Peak learning rate (screen 0.001, logo brands 0.0015; else 0.0002, from ImageNet 0.002)",
     TRAIN},
    {"network", "NAME", "For logos: brands, or the one-shot detector or embedding (brands)", TRAIN},
    {"loss", "NAME", "For embeddings: triplet or bce (triplet)", TRAIN},
    {"margin", "M", "The triplet loss's margin, in squared distance (0.5; logos 0.7)", TRAIN},
    {"split", "A/B/C", "Percentages to train, validate and test on (70/15/15)", TRAIN},
    {"precision", "NAME", "fp32 or int8 (fp32; reference int8 if it holds up on validation)", TRAIN},
    {"content", "DIR", "Real pictures to compose around, a folder per class; for meeting, a folder per voice",
     SYNTH},
    {"count", "N",
     "Pictures to make (1000; slides 5000, logos 2000), seconds of a match (120), or meetings (59)", SYNTH},
    {"seconds", "T", "The length of each meeting (300)", SYNTH},
    {"noise", "DB", "How far a meeting room's noise is below its speech (20 to 35)", SYNTH},
    {"disturbance", "N",
     "Also film the meetings with this percentage of noise and occlusion; give it again for more", SYNTH},
    {"angles", "A-B", "Only hand-held photos of slides, from these angles", SYNTH},
    {"seed", "N", "Decides every random choice (1)", TRAIN | SYNTH},
    {"json", NULL, "Print JSON", CLASSIFY | MATCH | DETECT | COMPARE | TRAIN | EVAL | SEARCH},
};

typedef struct {
    GStrv values; // each time that the option was given
    gboolean set; // of a switch
} Given;

static bool parse(const Command *command, int argc, char **argv, Given *given, GStrv *arguments,
                  GError **error) {
    GOptionEntry entries[G_N_ELEMENTS(options) + 2] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, arguments, NULL, command->arguments}};
    for (size_t i = 0, count = 1; i < G_N_ELEMENTS(options); i++)
        if (options[i].commands & command->flag)
            entries[count++] =
                (GOptionEntry){.long_name = options[i].name,
                               .short_name = g_str_equal(options[i].name, "output") ? 'o' : 0,
                               .arg = options[i].value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
                               .arg_data = options[i].value ? (void *)&given[i].values : &given[i].set,
                               .description = options[i].help,
                               .arg_description = options[i].value};
    g_autofree char *program = g_strconcat("reelmap ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, command->summary);
    g_option_context_add_main_entries(context, entries, NULL);
    return g_option_context_parse(context, &argc, &argv, error);
}

static ReelmapStatus apply(Invocation *call, const char *name, const char *value) {
    if (g_str_equal(name, "output"))
        call->output = value;
    else if (g_str_equal(name, "format"))
        call->format = value;
    else if (g_str_equal(name, "json"))
        call->json = true;
    else
        return reelmap_set(call->reelmap, name, value);
    return REELMAP_OK;
}

static int invoke(const Command *command, const Given *given, GStrv arguments) {
    Invocation call = {.reelmap = reelmap_new(), .arguments = (const char *const *)arguments};
    terminal_attach(call.reelmap);
    ReelmapStatus status = REELMAP_OK;
    for (size_t i = 0; i < G_N_ELEMENTS(options) && status == REELMAP_OK; i++) {
        if (given[i].set)
            status = apply(&call, options[i].name, "true");
        for (GStrv value = given[i].values; value && *value && status == REELMAP_OK; value++)
            status = apply(&call, options[i].name, *value);
    }
    int result = status == REELMAP_OK ? command->run(&call) : exit_status(call.reelmap, status);
    reelmap_free(&call.reelmap);
    return result;
}

static bool has_room(const Given *given) {
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (g_str_equal(options[i].name, "room") && given[i].values && **given[i].values)
            return true;
    return false;
}

static int run(const Command *command, int argc, char **argv) {
    Given given[G_N_ELEMENTS(options)] = {0};
    g_auto(GStrv) arguments = NULL;
    g_autoptr(GError) error = NULL;
    int status = EXIT_BAD_USAGE;
    if (!parse(command, argc, argv, given, &arguments, &error))
        terminal_complain("%s; see reelmap %s --help", error->message, command->name);
    else if (arguments ? g_strv_length(arguments) < command->least_arguments
                       : !(command->flag & (SEARCH | CLIP)) && !has_room(given))
        terminal_complain("usage: reelmap %s %s", command->name, command->arguments);
    else
        status = invoke(command, given, arguments ? arguments : (char *[]){NULL});
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        g_strfreev(given[i].values);
    return status;
}

static void print_usage(FILE *stream) {
    fputs("Reelmap turns a recording into a timeline.\n\n", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  reelmap %-8s %-20s %s\n", commands[i].name, commands[i].arguments,
                commands[i].summary);
    fputs("\nreelmap COMMAND --help lists a command's options.\n", stream);
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_USAGE;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(argv[1], commands[i].name))
            return run(&commands[i], argc - 1, argv + 1);
    if (g_str_equal(argv[1], "--version")) {
        printf("reelmap %s\n", reelmap_version());
    } else if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1])) {
        print_usage(stdout);
    } else {
        terminal_complain("there is no command \"%s\"; see reelmap --help", argv[1]);
        return EXIT_BAD_USAGE;
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    // Pictures come and go by the thousand, and memory that went back to the system would be cleared each
    // time.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    setlocale(LC_CTYPE, "");
    int status = dispatch(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    terminal_complain("cannot write to standard output");
    return EXIT_FAILURE;
}
