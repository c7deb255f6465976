//! As much of tensorc/runtime.h and dlpack/dlpack.h as runs a model on rows of integers.

use std::collections::HashMap;
use std::ffi::{c_char, c_void, CStr, CString};
use std::mem::{size_of, zeroed};
use std::ptr::{null, null_mut};
use std::slice::from_raw_parts;

type Raw = *mut c_void;

#[repr(C)]
struct DLTensor {
    data: *const c_void,
    device: [i32; 2],
    ndim: i32,
    code: u8,
    bits: u8,
    lanes: u16,
    shape: *const i64,
    strides: *const i64,
    byte_offset: u64,
}

/// `tc_value`, with a pointer for its union.
#[repr(C)]
#[derive(Clone)]
struct Value {
    tag: i32,
    flags: u32,
    pointer: Raw,
}

#[repr(C)]
struct FunctionInfo {
    struct_size: usize,
    name: *const c_char,
    num_params: usize,
}

/// A struct that begins with its size may stop short of the header's, as these two do.
#[repr(C)]
struct ParamInfo {
    struct_size: usize,
    name: *const c_char,
}

const DL_CPU: i32 = 1;
const DL_INT: u8 = 0;
const DL_FLOAT: u8 = 2;
const NONE: Value = Value { tag: 0, flags: 0, pointer: null_mut() };
const VALUE_DLTENSOR: i32 = 8;
const VALUE_TENSOR: i32 = 9;
const READ_ONLY: u32 = 1;

extern "C" {
    fn tc_error_message(error: Raw) -> *const c_char;
    fn tc_error_release(error: Raw);
    fn tc_context_create(options: Raw, out: *mut Raw) -> Raw;
    fn tc_context_release(context: Raw);
    fn tc_module_load(context: Raw, path: *const c_char, options: Raw, out: *mut Raw) -> Raw;
    fn tc_module_release(module: Raw);
    fn tc_module_get_function(module: Raw, name: *const c_char, out: *mut Raw) -> Raw;
    fn tc_function_get_info(function: Raw, info: *mut FunctionInfo) -> Raw;
    fn tc_function_get_param(function: Raw, index: usize, info: *mut ParamInfo) -> Raw;
    fn tc_function_run(function: Raw, args: *mut Value, n: usize, options: Raw, result: Raw) -> Raw;
    fn tc_function_release(function: Raw);
    fn tc_tensor_dltensor(tensor: Raw) -> *const DLTensor;
    fn tc_tensor_release(tensor: Raw);
}

/// A handle, and the function that releases it.
struct Handle(Raw, unsafe extern "C" fn(Raw));

impl Drop for Handle {
    fn drop(&mut self) {
        unsafe { (self.1)(self.0) }
    }
}

unsafe fn text(pointer: *const c_char) -> String {
    CStr::from_ptr(pointer).to_string_lossy().into_owned()
}

unsafe fn check(error: Raw) -> Result<(), String> {
    let error = Handle(error, tc_error_release);
    if error.0.is_null() {
        return Ok(());
    }
    Err(text(tc_error_message(error.0)))
}

/// An output that a call has made. It is compact.
pub struct Tensor(Handle);

impl Tensor {
    fn view(&self) -> &DLTensor {
        unsafe { &*tc_tensor_dltensor(self.0 .0) }
    }

    pub fn shape(&self) -> &[i64] {
        unsafe { from_raw_parts(self.view().shape, self.view().ndim as usize) }
    }

    pub fn floats(&self) -> Option<&[f32]> {
        let (view, count) = (self.view(), self.shape().iter().product::<i64>() as usize);
        let is_float = (view.code, view.bits) == (DL_FLOAT, 32);
        is_float.then(|| unsafe { from_raw_parts(view.data.cast(), count) })
    }
}

pub struct Model {
    /// It keeps its module and context alive.
    main: Handle,
    /// Of the inputs and outputs, in the order of the arguments.
    names: Vec<String>,
}

impl Model {
    pub fn load(path: &str) -> Result<Model, String> {
        let path = CString::new(path).map_err(|error| error.to_string())?;
        let mut context = Handle(null_mut(), tc_context_release);
        let mut module = Handle(null_mut(), tc_module_release);
        let mut main = Handle(null_mut(), tc_function_release);
        let mut names = Vec::new();
        unsafe {
            check(tc_context_create(null_mut(), &mut context.0))?;
            check(tc_module_load(context.0, path.as_ptr(), null_mut(), &mut module.0))?;
            check(tc_module_get_function(module.0, b"main\0".as_ptr().cast(), &mut main.0))?;
            let mut info = FunctionInfo { struct_size: size_of::<FunctionInfo>(), ..zeroed() };
            check(tc_function_get_info(main.0, &mut info))?;
            for index in 0..info.num_params {
                let mut param = ParamInfo { struct_size: size_of::<ParamInfo>(), name: null() };
                check(tc_function_get_param(main.0, index, &mut param))?;
                names.push(text(param.name));
            }
        }
        Ok(Model { main, names })
    }

    /// Each input is a batch of one row.
    pub fn run(&self, inputs: &[(&str, &[i64])]) -> Result<HashMap<String, Tensor>, String> {
        let shapes: Vec<[i64; 2]> = inputs.iter().map(|(_, row)| [1, row.len() as i64]).collect();
        let views: Vec<DLTensor> = std::iter::zip(inputs, &shapes)
            .map(|((_, row), shape)| DLTensor {
                data: row.as_ptr().cast(),
                device: [DL_CPU, 0],
                ndim: 2,
                code: DL_INT,
                bits: 64,
                lanes: 1,
                shape: shape.as_ptr(),
                strides: null(),
                byte_offset: 0,
            })
            .collect();

        // The call makes each output that is none.
        let mut args = vec![NONE; self.names.len()];
        for ((name, _), view) in std::iter::zip(inputs, &views) {
            let index = self.names.iter().position(|known| known == name);
            args[index.ok_or(format!("the model has no {name}"))?] =
                Value { tag: VALUE_DLTENSOR, flags: READ_ONLY, pointer: view as *const _ as Raw };
        }
        let (first, count) = (args.as_mut_ptr(), args.len());
        unsafe { check(tc_function_run(self.main.0, first, count, null_mut(), null_mut()))? };
        Ok(std::iter::zip(&self.names, args)
            .filter(|(_, value)| value.tag == VALUE_TENSOR)
            .map(|(name, value)| (name.clone(), Tensor(Handle(value.pointer, tc_tensor_release))))
            .collect())
    }
}
