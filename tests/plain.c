// Linked in place of the function that finds the processor's features. With none found, the loader picks the
// plain form of every RM_VECTORISED function.
int __wrap___cpu_indicator_init(void) { // NOLINT: the linker's name for it
    return 0;
}
