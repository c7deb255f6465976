// Loads a module and calls it, through the shared runtime that pkg-config finds.
package main

/*
#cgo pkg-config: tensorc_runtime
#include <stdlib.h>
#include <tensorc/runtime.h>

// Go may not pass memory that holds Go pointers, so the descriptions are made on this side.
static tc_error* call_scale(tc_function* scale, float* x, double factor, float* y, int64_t n) {
  DLTensor input = {x, {kDLCPU, 0}, 1, {kDLFloat, 32, 1}, &n};
  DLTensor output = {y, {kDLCPU, 0}, 1, {kDLFloat, 32, 1}, &n};
  const tc_value args[3] = {
      {TC_VALUE_DLTENSOR, TC_VALUE_READ_ONLY, {.dltensor = &input}},
      {TC_VALUE_FLOAT, 0, {.f64 = factor}},
      {TC_VALUE_DLTENSOR, 0, {.dltensor = &output}},
  };
  return tc_function_call(scale, args, 3, NULL);
}
*/
import "C"

import (
	"errors"
	"fmt"
	"os"
	"unsafe"
)

func check(failure *C.tc_error) error {
	if failure == nil {
		return nil
	}
	defer C.tc_error_release(failure)
	return errors.New(C.GoString(C.tc_error_message(failure)))
}

// The function keeps its module and context alive.
func load(path, name string) (*C.tc_function, error) {
	cPath, cName := C.CString(path), C.CString(name)
	defer C.free(unsafe.Pointer(cPath))
	defer C.free(unsafe.Pointer(cName))

	var context *C.tc_context
	if err := check(C.tc_context_create(nil, &context)); err != nil {
		return nil, err
	}
	defer C.tc_context_release(context)
	var module *C.tc_module
	if err := check(C.tc_module_load(context, cPath, nil, &module)); err != nil {
		return nil, err
	}
	defer C.tc_module_release(module)
	var function *C.tc_function
	err := check(C.tc_module_get_function(module, cName, &function))
	return function, err
}

func run(path string) error {
	scale, err := load(path, "scale")
	if err != nil {
		return err
	}
	defer C.tc_function_release(scale)

	x, y := []C.float{1, 2, 3, 4}, make([]C.float, 4)
	if err := check(C.call_scale(scale, &x[0], 10, &y[0], C.int64_t(len(x)))); err != nil {
		return err
	}
	fmt.Println(y[0], y[1], y[2], y[3])
	return nil
}

func main() {
	path := "scale.tcmod"
	if len(os.Args) > 1 {
		path = os.Args[1]
	}
	if err := run(path); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
