/* Stands for generated code, to test the loader with no compiler. */
#include <stdint.h>

typedef union {
  int64_t i;
  float* floats;
} Slot;

/* Reaching it through a pointer needs a relocation. */
static const float kOne = 1;
static const float* volatile one = &kOne;
static volatile float zero;

/* B[i] = A[i] + constant[0] + 1, with the slots A, B, n and the constant. */
int32_t Shift(const void* table, void* call, const Slot* slots) {
  (void)table;
  (void)call;
  for (int64_t i = 0; i < slots[2].i; ++i) {
    slots[1].floats[i] = slots[0].floats[i] + slots[3].floats[0] + *one + zero;
  }
  return 0;
}

int64_t NoWorkspace(void) { return 0; }
