#pragma once

// Writes a 16 kHz WAV of one of Flite's voices ("slt", "rms", "awb" or "kal16") saying one of four passages,
// each of which lasts about eight seconds.
void write_speech(const char *path, const char *voice, int passage);
