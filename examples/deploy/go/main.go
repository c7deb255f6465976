// Runs a text encoder such as MiniLM on token ids, through the shared runtime that pkg-config finds:
//
//	tensorc build model.onnx -o model.tcmod
//	encode model.tcmod 101 7592 102
package main

/*
#cgo pkg-config: tensorc_runtime
#include <stdlib.h>
#include <tensorc/runtime.h>

// Go cannot name the members of a union.
static tc_value value_of(tc_tensor* tensor) { return (tc_value){TC_VALUE_TENSOR, 0, {.tensor = tensor}}; }
static const DLTensor* view_of(tc_value value) { return tc_tensor_dltensor(value.as.tensor); }
*/
import "C"

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"unsafe"
)

func check(failure *C.tc_error) error {
	if failure == nil {
		return nil
	}
	defer C.tc_error_release(failure)
	return errors.New(C.GoString(C.tc_error_message(failure)))
}

// The function keeps its module alive.
func load(context *C.tc_context, path string) (*C.tc_function, error) {
	cPath, cName := C.CString(path), C.CString("main")
	defer C.free(unsafe.Pointer(cPath))
	defer C.free(unsafe.Pointer(cName))

	var module *C.tc_module
	if err := check(C.tc_module_load(context, cPath, nil, &module)); err != nil {
		return nil, err
	}
	defer C.tc_module_release(module)
	var function *C.tc_function
	err := check(C.tc_module_get_function(module, cName, &function))
	return function, err
}

// Where each input and output stands among the arguments.
func positions(model *C.tc_function) (map[string]int, error) {
	info := C.tc_function_info{struct_size: C.sizeof_tc_function_info}
	if err := check(C.tc_function_get_info(model, &info)); err != nil {
		return nil, err
	}
	found := map[string]int{}
	for i := C.size_t(0); i < info.num_params; i++ {
		param := C.tc_param_info{struct_size: C.sizeof_tc_param_info}
		if err := check(C.tc_function_get_param(model, i, &param)); err != nil {
			return nil, err
		}
		found[C.GoString(param.name)] = int(i)
	}
	return found, nil
}

// A copy in the runtime's memory, because C may not keep pointers into Go's.
func batchOf(context *C.tc_context, row []int64) (C.tc_value, error) {
	shape := [2]C.int64_t{1, C.int64_t(len(row))}
	dtype, cpu := C.DLDataType{C.kDLInt, 64, 1}, C.DLDevice{C.kDLCPU, 0}
	var tensor *C.tc_tensor
	if err := check(C.tc_tensor_create(context, dtype, 2, &shape[0], cpu, &tensor)); err != nil {
		return C.tc_value{}, err
	}
	copy(unsafe.Slice((*int64)(C.tc_tensor_dltensor(tensor).data), len(row)), row)
	return C.value_of(tensor), nil
}

func encode(path string, words []string) error {
	ids, ones := make([]int64, len(words)), make([]int64, len(words))
	for i, word := range words {
		id, err := strconv.ParseInt(word, 10, 64)
		if err != nil {
			return err
		}
		ids[i], ones[i] = id, 1
	}
	inputs := map[string][]int64{
		"input_ids": ids, "attention_mask": ones, "token_type_ids": make([]int64, len(ids)),
	}

	var context *C.tc_context
	if err := check(C.tc_context_create(nil, &context)); err != nil {
		return err
	}
	defer C.tc_context_release(context)
	model, err := load(context, path)
	if err != nil {
		return err
	}
	defer C.tc_function_release(model)
	at, err := positions(model)
	if err != nil {
		return err
	}
	output, found := at["last_hidden_state"]
	if !found {
		return errors.New("the model has no last_hidden_state")
	}

	// An argument that stays zero is none, and the call makes that output.
	args := make([]C.tc_value, len(at))
	for i := range args {
		defer C.tc_value_release(&args[i])
	}
	for name, row := range inputs {
		i, found := at[name]
		if !found {
			return fmt.Errorf("the model has no %s", name)
		}
		if args[i], err = batchOf(context, row); err != nil {
			return err
		}
	}
	if err := check(C.tc_function_run(model, &args[0], C.size_t(len(args)), nil, nil)); err != nil {
		return err
	}

	// The first token's row.
	states := C.view_of(args[output])
	width := unsafe.Slice(states.shape, states.ndim)[2]
	for _, value := range unsafe.Slice((*float32)(states.data), width) {
		fmt.Println(value)
	}
	return nil
}

func main() {
	if len(os.Args) < 3 {
		fmt.Fprintln(os.Stderr, "usage: encode MODULE ID...")
		os.Exit(2)
	}
	if err := encode(os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
