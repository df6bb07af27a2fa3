/* Stands in for powrprof.dll, as Wine's never reports on the display. It is off while the file "asleep" exists. */
#include <windows.h>

typedef struct {
    ULONG(CALLBACK *callback)(void *context, ULONG event, void *setting);
    void *context;
} Recipient;

static GUID watched;

static DWORD WINAPI report(void *parameter) {
    Recipient *recipient = parameter;
    for (;; Sleep(100)) {
        struct {
            GUID setting;
            DWORD length, is_on;
        } change = {watched, sizeof(DWORD), GetFileAttributesA("asleep") == INVALID_FILE_ATTRIBUTES};
        recipient->callback(recipient->context, PBT_POWERSETTINGCHANGE, &change);
    }
}

__declspec(dllexport) DWORD WINAPI PowerSettingRegisterNotification(const GUID *setting, DWORD flags, void *recipient,
                                                                    void **registration) {
    watched = *setting;
    *registration = CreateThread(NULL, 0, report, recipient, 0, NULL);
    return ERROR_SUCCESS;
}
