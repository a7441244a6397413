"""WebAssembly's types and opcodes, as its specification names them. Most are listed by type."""

I32, I64, F64, V128 = 0x7F, 0x7E, 0x7C, 0x7B
FUNCTION_TYPE, NO_RESULT = b"\x60", b"\x40"

LOOP, IF, ELSE, END = b"\x03", b"\x04", b"\x05", b"\x0b"
BR_IF, RETURN, CALL, DROP, SELECT = b"\x0d", b"\x0f", b"\x10", b"\x1a", b"\x1b"
LOCAL_GET, LOCAL_SET, LOCAL_TEE = b"\x20", b"\x21", b"\x22"

# The zeros at the end are the number of the one memory.
MEMORY_SIZE, MEMORY_GROW = b"\x3f\0", b"\x40\0"
MEMORY_COPY, MEMORY_FILL = b"\xfc\x0a\0\0", b"\xfc\x0b\0"
LOAD = {I32: b"\x28", I64: b"\x29", F64: b"\x2b", V128: b"\xfd\x00"}
STORE = {I32: b"\x36", I64: b"\x37", F64: b"\x39", V128: b"\xfd\x0b"}
I32_LOAD8_U, I32_LOAD16_U, I32_STORE8, I32_STORE16 = b"\x2d", b"\x2f", b"\x3a", b"\x3b"

CONST = {I32: b"\x41", I64: b"\x42", F64: b"\x44", V128: b"\xfd\x0c"}
CONVERT = {
    (I64, I32): b"\xa7",  # i32.wrap_i64
    (I32, I64): b"\xac",  # i64.extend_i32_s
    (F64, I64): b"\xb0",  # i64.trunc_f64_s
    (I64, F64): b"\xb9",  # f64.convert_i64_s
    (I64, V128): b"\xfd\x12",  # i64x2.splat
}

EQ = {I32: b"\x46", I64: b"\x51"}
NE = {I32: b"\x47", I64: b"\x52", F64: b"\x62"}
LT_S = {I32: b"\x48", I64: b"\x53"}
GT_S = {I32: b"\x4a", I64: b"\x55"}
GE_S = {I32: b"\x4e", I64: b"\x59"}
ADD = {I32: b"\x6a", I64: b"\x7c", F64: b"\xa0"}
SUB = {I32: b"\x6b", I64: b"\x7d"}
MUL = {I32: b"\x6c", I64: b"\x7e", F64: b"\xa2"}
DIV = {F64: b"\xa3"}
DIV_S = {I32: b"\x6d", I64: b"\x7f"}
REM_S = {I32: b"\x6f", I64: b"\x81"}
AND = {I32: b"\x71", I64: b"\x83", V128: b"\xfd\x4e"}
ANDNOT = {V128: b"\xfd\x4f"}
OR = {I32: b"\x72", I64: b"\x84", V128: b"\xfd\x50"}
XOR = {I32: b"\x73", I64: b"\x85", V128: b"\xfd\x51"}
SHL = {I32: b"\x74", I64: b"\x86", V128: b"\xfd\xcb\x01"}
SHR_U = {I32: b"\x76", I64: b"\x88", V128: b"\xfd\xcd\x01"}
CLZ, CTZ, POPCNT, CEIL = {I64: b"\x79"}, {I64: b"\x7a"}, {I64: b"\x7b"}, {F64: b"\x9b"}

I8X16_SHUFFLE, I8X16_SWIZZLE, I16X8_SPLAT = b"\xfd\x0d", b"\xfd\x0e", b"\xfd\x10"
I64X2_EXTRACT_LANE, I8X16_EQ, I8X16_BITMASK = b"\xfd\x1d", b"\xfd\x23", b"\xfd\x64"
