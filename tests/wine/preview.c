/* Plays the Screen Saver Settings dialog: lends a window to the saver named in argv[1], and then destroys it. */
#include <stdio.h>
#include <windows.h>

enum { WIDTH = 152, HEIGHT = 112, PATIENCE_MS = 90000 };

static int fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    return 1;
}

/* Serves messages for a moment, because creating a child waits for its parent's thread. */
static BOOL has_ended(HANDLE process) {
    MSG message;
    while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE)) DispatchMessageA(&message);
    return WaitForSingleObject(process, 20) == WAIT_OBJECT_0;
}

static BOOL is_covered(HWND window) {
    HWND child = GetWindow(window, GW_CHILD);
    RECT outer, inner;
    return child && IsWindowVisible(child) && GetWindowRect(window, &outer) && GetWindowRect(child, &inner) &&
           EqualRect(&outer, &inner);
}

int main(int argc, char **argv) {
    char name[32] = "", line[1024];
    HMODULE file = argc == 2 ? LoadLibraryExA(argv[1], NULL, LOAD_LIBRARY_AS_DATAFILE) : NULL;
    if (!file || !LoadStringA(file, 1, name, sizeof name) || strcmp(name, "Snowhill")) return fail("it has no name");
    if (!FindResourceA(file, MAKEINTRESOURCEA(1), RT_GROUP_ICON)) return fail("it has no icon");

    HWND window = CreateWindowA("STATIC", "", WS_POPUP | WS_VISIBLE, 40, 30, WIDTH, HEIGHT, NULL, NULL, NULL, NULL);
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION saver;
    snprintf(line, sizeof line, "\"%s\" /p %lu", argv[1], HandleToULong(window));
    if (!CreateProcessA(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &saver)) return fail("it did not start");

    ULONGLONG deadline = GetTickCount64() + PATIENCE_MS;
    while (!is_covered(window))
        if (has_ended(saver.hProcess) || GetTickCount64() > deadline) return fail("no child covers the window");
    if (has_ended(saver.hProcess)) return fail("it ended before its window did");
    DestroyWindow(window);
    while (!has_ended(saver.hProcess))
        if (GetTickCount64() > deadline) return fail("it outlived its window");
    DWORD status;
    return GetExitCodeProcess(saver.hProcess, &status) && status == 0 ? 0 : fail("it ended with an error");
}
