// Input past these is refused. docs/cli.md lists them.
#pragma once

#define RM_MAX_PIXELS (256LL << 20)         // of a still
#define RM_MAX_FRAME_PIXELS (8192LL * 8192) // of a video frame
#define RM_MAX_FILE_BYTES (1LL << 30)       // of a still, deck, model or checkpoint
#define RM_MAX_MODEL_VALUES (1LL << 27)     // of all its weights, or of one layer's output
#define RM_MAX_NETWORK_BYTES (2LL << 30)    // that running it on one picture takes
#define RM_MAX_LAYERS 4096
#define RM_MAX_CLASSES 256
#define RM_MAX_WORKERS 64
#define RM_MAX_TEMPLATES 2000
#define RM_MAX_DECK_PAGES 20000
#define RM_MAX_SOUND_HOURS 100
#define RM_MAX_CHANNELS 64
#define RM_MAX_SPEAKERS 1000            // that files may name
#define RM_MAX_VOICES 48                // that are told apart by sound
#define RM_MAX_TEXT_BYTES (256LL << 20) // of a transcript, table or list of turns
#define RM_MAX_CONVERSION_SECONDS 300   // that LibreOffice may take over one presentation
