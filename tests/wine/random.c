/* Built as bcryptprimitives.dll, which Rust's standard library imports and Wine 8 lacks. Only for the test's prefix. */
#include <windows.h>
#include <bcrypt.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(UCHAR *buffer, SIZE_T length) {
    return BCRYPT_SUCCESS(BCryptGenRandom(NULL, buffer, (ULONG)length, BCRYPT_USE_SYSTEM_PREFERRED_RNG));
}
