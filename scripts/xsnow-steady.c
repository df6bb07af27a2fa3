/* Preloaded into Debian's xsnow 3.6 by compare-xsnow. xsnow has no flag for a steady number of flakes, so before each
 * frame this tops them up to FLAKES. It prints the frame rate once a second, as `snowhill --stats` does. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SCREEN_HEIGHT = 1080, ANY_SHAPE = -1 };

static void top_up(void) {
    float *(*new_flake)(int) = dlsym(RTLD_DEFAULT, "MakeFlake");
    unsigned (*flake_count)(void) = dlsym(RTLD_DEFAULT, "set_size");
    int wanted = atoi(getenv("FLAKES"));
    int missing = wanted - (int)flake_count();
    for (int made = 0; made < missing; made++) {
        float *x_and_y = new_flake(ANY_SHAPE);
        /* The first flakes fill the sky, and later ones start at the top. */
        if (missing > wanted / 2) x_and_y[1] = (float)(rand() % SCREEN_HEIGHT);
    }
}

static void count_frame(void) {
    static struct timespec since;
    static int frames;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double seconds = (double)(now.tv_sec - since.tv_sec) + (double)(now.tv_nsec - since.tv_nsec) / 1e9;
    frames++;
    if (seconds < 1) return;
    if (since.tv_sec) fprintf(stderr, "fps=%.2f\n", frames / seconds);
    since = now;
    frames = 0;
}

int XdbeSwapBuffers(void *display, void *windows, int count) {
    int (*real_swap)(void *, void *, int) = dlsym(RTLD_NEXT, "XdbeSwapBuffers");
    top_up();
    count_frame();
    return real_swap(display, windows, count);
}
