// Compiles HLSL files with Microsoft's FXC, which has to lie beside it as fxc.dll.
// A file is called NAME.STAGE.ENTRY.hlsl, where STAGE is Vertex, Fragment or Compute.

#define COBJMACROS
#include <d3dcompiler.h>
#include <stdio.h>
#include <string.h>

static char source[1 << 21];

// Cuts a name short at its last dot, and gives what came after that.
static char *cut_ending(char *name) {
    char *dot = strrchr(name, '.');
    *dot = 0;
    return dot + 1;
}

static int compiles(pD3DCompile compile, char *name) {
    FILE *file = fopen(name, "rb");
    size_t size = fread(source, 1, sizeof source, file);
    fclose(file);
    cut_ending(name);
    const char *entry = cut_ending(name), *stage = cut_ending(name);
    const char *profile = !strcmp(stage, "Vertex") ? "vs_5_1" : !strcmp(stage, "Fragment") ? "ps_5_1" : "cs_5_1";
    ID3DBlob *code = 0, *messages = 0;
    HRESULT result = compile(source, size, name, 0, 0, entry, profile, D3DCOMPILE_ENABLE_STRICTNESS, 0, &code, &messages);
    if (FAILED(result)) printf("%s, %s: %s\n", name, entry, messages ? (char *)ID3D10Blob_GetBufferPointer(messages) : "");
    return SUCCEEDED(result);
}

int main(int count, char **names) {
    pD3DCompile compile = (pD3DCompile)(void *)GetProcAddress(LoadLibraryA("fxc.dll"), "D3DCompile");
    int passed = 0;
    for (int index = 1; compile && index < count; index++) passed += compiles(compile, names[index]);
    printf("FXC compiled %d of %d entry points\n", passed, count - 1);
    return passed == 0 || passed < count - 1;
}
