<abi-corpus version='2.1' architecture='elf-amd-x86_64'>
  <elf-variable-symbols>
    <elf-symbol name='type_of_tc_abi_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_buffer_dtype' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_buffer_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_buffer_rank' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_buffer_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_buffer_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_builder_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_builder_error' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_builder_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_builder_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_check' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_compile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_add_opencl_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_get_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_get_function' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_num_threads' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_set_function' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_set_num_threads' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_device_parse' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_emit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_error_code' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_error_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_error_message' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_error_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_expr_as_int' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_expr_dtype' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_expr_print' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_expr_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_expr_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_call' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_call_with' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_enqueue' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_get_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_get_layout' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_get_param' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_get_size_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_get_stage' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_infer_sizes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_workspace_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_array_param' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_assert' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_binary' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_buffer_argument' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_call_packed' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_cast' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_else' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_end' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_evaluate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_extent' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_float' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_for' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_if' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_int' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_let' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_local' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_max_value' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_min_value' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_op' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_reinterpret' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_return' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_scalar_param' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_store' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_string' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_temporary' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_uint' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_unary' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_while' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_get_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_get_function' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_get_function_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_get_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_get_source' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_get_variant' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_load_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_load_linked' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_save' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_program_combine' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_program_equal' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_program_function_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_program_num_functions' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_program_parse' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_program_print' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_program_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_program_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_queue_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_queue_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_queue_from_opencl' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_queue_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_queue_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_te_axis' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_te_compute' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_te_compute_many' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_te_create_prim_func' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_te_placeholder' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_te_reduce' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_te_reduce_axis' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_te_reduce_with' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_te_size_var' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_te_var' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tensor_copy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tensor_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tensor_dltensor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tensor_from_dlpack' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tensor_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tensor_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tensor_to_dlpack' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_text_data' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_text_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_text_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_text_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_value_copy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_value_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='&lt;stdin&gt;' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='type-id-1'/>
    <type-decl name='double' size-in-bits='64' id='type-id-2'/>
    <enum-decl name='DLDeviceType' naming-typedef-id='type-id-3' id='type-id-4'>
      <underlying-type type-id='type-id-5'/>
      <enumerator name='kDLCPU' value='1'/>
      <enumerator name='kDLCUDA' value='2'/>
      <enumerator name='kDLCUDAHost' value='3'/>
      <enumerator name='kDLOpenCL' value='4'/>
      <enumerator name='kDLVulkan' value='7'/>
      <enumerator name='kDLMetal' value='8'/>
      <enumerator name='kDLVPI' value='9'/>
      <enumerator name='kDLROCM' value='10'/>
      <enumerator name='kDLROCMHost' value='11'/>
      <enumerator name='kDLExtDev' value='12'/>
      <enumerator name='kDLCUDAManaged' value='13'/>
      <enumerator name='kDLOneAPI' value='14'/>
      <enumerator name='kDLWebGPU' value='15'/>
      <enumerator name='kDLHexagon' value='16'/>
      <enumerator name='kDLMAIA' value='17'/>
      <enumerator name='kDLTrn' value='18'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='type-id-6'/>
    <array-type-def dimensions='1' type-id='type-id-7' size-in-bits='2048' id='type-id-8'>
      <subrange length='32' type-id='type-id-9' id='type-id-10'/>
    </array-type-def>
    <type-decl name='long int' size-in-bits='64' id='type-id-11'/>
    <class-decl name='DLDataType' size-in-bits='32' is-struct='yes' naming-typedef-id='type-id-12' visibility='default' id='type-id-13'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='code' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8'>
        <var-decl name='bits' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='lanes' type-id='type-id-15' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='DLDevice' size-in-bits='64' is-struct='yes' naming-typedef-id='type-id-16' visibility='default' id='type-id-17'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='device_type' type-id='type-id-3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='device_id' type-id='type-id-18' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='DLManagedTensorVersioned' size-in-bits='640' is-struct='yes' visibility='default' id='type-id-19'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='version' type-id='type-id-20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='manager_ctx' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='deleter' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='flags' type-id='type-id-23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='dl_tensor' type-id='type-id-24' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='DLPackVersion' size-in-bits='64' is-struct='yes' naming-typedef-id='type-id-20' visibility='default' id='type-id-25'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='major' type-id='type-id-26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='minor' type-id='type-id-26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='DLTensor' size-in-bits='384' is-struct='yes' naming-typedef-id='type-id-24' visibility='default' id='type-id-27'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='ndim' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='dtype' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='shape' type-id='type-id-28' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='strides' type-id='type-id-28' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='byte_offset' type-id='type-id-23' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_call_options' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-29'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='num_threads' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='workspace' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='workspace_bytes' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='stage_seconds' type-id='type-id-31' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_compile_options' size-in-bits='1024' is-struct='yes' visibility='default' id='type-id-32'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='targets' type-id='type-id-33' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='num_targets' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='constants' type-id='type-id-34' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='num_constants' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='schedule' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='trace' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='trace_name' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='records_path' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='unchecked' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='profile' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='sources' type-id='type-id-33' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='num_sources' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='symbol_prefix' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='on_note' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='user_data' type-id='type-id-21' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_constant' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-37'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='type-id-38' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_context_options' size-in-bits='512' is-struct='yes' visibility='default' id='type-id-39'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='num_threads' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_retained_bytes' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cache_dir' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user_data' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='allocate' type-id='type-id-40' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='deallocate' type-id='type-id-41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='parallel_for' type-id='type-id-42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_definition' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-43'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='type-id-35' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_device_info' size-in-bits='640' is-struct='yes' visibility='default' id='type-id-44'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='kind' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='driver' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='features' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='compute_units' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='memory_bytes' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='local_memory_bytes' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='max_work_group_size' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_function_info' size-in-bits='384' is-struct='yes' visibility='default' id='type-id-45'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='num_params' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='num_sizes' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='num_stages' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='result' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='is_profiled' type-id='type-id-18' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_load_options' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-46'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='mode' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_module_info' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-47'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='format_version' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='num_functions' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='num_variants' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='variant' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='device' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='device_reason' type-id='type-id-35' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_param_info' size-in-bits='2368' is-struct='yes' visibility='default' id='type-id-48'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='dtype' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='rank' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='is_written' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='has_strides' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='type' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='shape' type-id='type-id-8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_parse_options' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-49'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='file_name' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='first_line' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='definitions' type-id='type-id-50' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='num_definitions' type-id='type-id-30' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_reducer' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-51'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='left' type-id='type-id-52' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='right' type-id='type-id-52' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='combined' type-id='type-id-52' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='identity' type-id='type-id-52' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_stage_info' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-53'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flops' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bytes' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_te_param' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-54'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tensor' type-id='type-id-55' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='var' type-id='type-id-56' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_value' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-57'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tag' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='type-id-26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='as' type-id='type-id-58' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_variant_info' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-59'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='target' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='architecture' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='features' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='device_type' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='code_bytes' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='constant_bytes' type-id='type-id-30' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='DLDataType' type-id='type-id-13' id='type-id-12'/>
    <typedef-decl name='DLDevice' type-id='type-id-17' id='type-id-16'/>
    <typedef-decl name='DLDeviceType' type-id='type-id-4' id='type-id-3'/>
    <typedef-decl name='DLManagedTensorVersioned' type-id='type-id-19' id='type-id-60'/>
    <typedef-decl name='DLPackVersion' type-id='type-id-25' id='type-id-20'/>
    <typedef-decl name='DLTensor' type-id='type-id-27' id='type-id-24'/>
    <typedef-decl name='__int32_t' type-id='type-id-6' id='type-id-61'/>
    <typedef-decl name='__int64_t' type-id='type-id-11' id='type-id-62'/>
    <typedef-decl name='__uint16_t' type-id='type-id-63' id='type-id-64'/>
    <typedef-decl name='__uint32_t' type-id='type-id-65' id='type-id-66'/>
    <typedef-decl name='__uint64_t' type-id='type-id-9' id='type-id-67'/>
    <typedef-decl name='__uint8_t' type-id='type-id-68' id='type-id-69'/>
    <typedef-decl name='int32_t' type-id='type-id-61' id='type-id-18'/>
    <typedef-decl name='int64_t' type-id='type-id-62' id='type-id-7'/>
    <typedef-decl name='size_t' type-id='type-id-9' id='type-id-30'/>
    <typedef-decl name='tc_buffer' type-id='type-id-70' id='type-id-71'/>
    <typedef-decl name='tc_builder' type-id='type-id-72' id='type-id-73'/>
    <typedef-decl name='tc_call_options' type-id='type-id-29' id='type-id-74'/>
    <typedef-decl name='tc_callback' type-id='type-id-75' id='type-id-76'/>
    <typedef-decl name='tc_compile_options' type-id='type-id-32' id='type-id-77'/>
    <typedef-decl name='tc_constant' type-id='type-id-37' id='type-id-78'/>
    <typedef-decl name='tc_context' type-id='type-id-79' id='type-id-80'/>
    <typedef-decl name='tc_context_options' type-id='type-id-39' id='type-id-81'/>
    <typedef-decl name='tc_definition' type-id='type-id-43' id='type-id-82'/>
    <typedef-decl name='tc_device_info' type-id='type-id-44' id='type-id-83'/>
    <typedef-decl name='tc_error' type-id='type-id-84' id='type-id-85'/>
    <typedef-decl name='tc_expr' type-id='type-id-86' id='type-id-87'/>
    <typedef-decl name='tc_function' type-id='type-id-88' id='type-id-89'/>
    <typedef-decl name='tc_function_info' type-id='type-id-45' id='type-id-90'/>
    <typedef-decl name='tc_linked_module' type-id='type-id-91' id='type-id-92'/>
    <typedef-decl name='tc_load_options' type-id='type-id-46' id='type-id-93'/>
    <typedef-decl name='tc_module' type-id='type-id-94' id='type-id-95'/>
    <typedef-decl name='tc_module_info' type-id='type-id-47' id='type-id-96'/>
    <typedef-decl name='tc_param_info' type-id='type-id-48' id='type-id-97'/>
    <typedef-decl name='tc_parse_options' type-id='type-id-49' id='type-id-98'/>
    <typedef-decl name='tc_program' type-id='type-id-99' id='type-id-100'/>
    <typedef-decl name='tc_queue' type-id='type-id-101' id='type-id-102'/>
    <typedef-decl name='tc_reducer' type-id='type-id-51' id='type-id-103'/>
    <typedef-decl name='tc_stage_info' type-id='type-id-53' id='type-id-104'/>
    <typedef-decl name='tc_task' type-id='type-id-105' id='type-id-106'/>
    <typedef-decl name='tc_te_param' type-id='type-id-54' id='type-id-107'/>
    <typedef-decl name='tc_tensor' type-id='type-id-108' id='type-id-109'/>
    <typedef-decl name='tc_text' type-id='type-id-110' id='type-id-111'/>
    <typedef-decl name='tc_value' type-id='type-id-57' id='type-id-112'/>
    <typedef-decl name='tc_variant_info' type-id='type-id-59' id='type-id-113'/>
    <typedef-decl name='uint16_t' type-id='type-id-64' id='type-id-15'/>
    <typedef-decl name='uint32_t' type-id='type-id-66' id='type-id-26'/>
    <typedef-decl name='uint64_t' type-id='type-id-67' id='type-id-23'/>
    <typedef-decl name='uint8_t' type-id='type-id-69' id='type-id-14'/>
    <union-decl name='__anonymous_union__' size-in-bits='64' is-anonymous='yes' visibility='default' id='type-id-58'>
      <data-member access='public'>
        <var-decl name='i64' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='u64' type-id='type-id-23' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='f64' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='string' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='pointer' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='function' type-id='type-id-114' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='dltensor' type-id='type-id-38' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='tensor' type-id='type-id-115' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='type-id-5'/>
    <type-decl name='unsigned char' size-in-bits='8' id='type-id-68'/>
    <type-decl name='unsigned int' size-in-bits='32' id='type-id-65'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-9'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='type-id-63'/>
    <pointer-type-def type-id='type-id-16' size-in-bits='64' id='type-id-116'/>
    <pointer-type-def type-id='type-id-19' size-in-bits='64' id='type-id-117'/>
    <pointer-type-def type-id='type-id-60' size-in-bits='64' id='type-id-118'/>
    <pointer-type-def type-id='type-id-118' size-in-bits='64' id='type-id-119'/>
    <qualified-type-def type-id='type-id-24' const='yes' id='type-id-120'/>
    <pointer-type-def type-id='type-id-120' size-in-bits='64' id='type-id-38'/>
    <pointer-type-def type-id='type-id-121' size-in-bits='64' id='type-id-122'/>
    <qualified-type-def type-id='type-id-1' const='yes' id='type-id-123'/>
    <pointer-type-def type-id='type-id-123' size-in-bits='64' id='type-id-35'/>
    <pointer-type-def type-id='type-id-124' size-in-bits='64' id='type-id-125'/>
    <pointer-type-def type-id='type-id-126' size-in-bits='64' id='type-id-127'/>
    <pointer-type-def type-id='type-id-128' size-in-bits='64' id='type-id-129'/>
    <pointer-type-def type-id='type-id-130' size-in-bits='64' id='type-id-131'/>
    <pointer-type-def type-id='type-id-132' size-in-bits='64' id='type-id-133'/>
    <qualified-type-def type-id='type-id-35' const='yes' id='type-id-134'/>
    <pointer-type-def type-id='type-id-134' size-in-bits='64' id='type-id-33'/>
    <pointer-type-def type-id='type-id-35' size-in-bits='64' id='type-id-135'/>
    <qualified-type-def type-id='type-id-7' const='yes' id='type-id-136'/>
    <pointer-type-def type-id='type-id-136' size-in-bits='64' id='type-id-137'/>
    <qualified-type-def type-id='type-id-71' const='yes' id='type-id-138'/>
    <pointer-type-def type-id='type-id-138' size-in-bits='64' id='type-id-139'/>
    <qualified-type-def type-id='type-id-73' const='yes' id='type-id-140'/>
    <pointer-type-def type-id='type-id-140' size-in-bits='64' id='type-id-141'/>
    <qualified-type-def type-id='type-id-74' const='yes' id='type-id-142'/>
    <pointer-type-def type-id='type-id-142' size-in-bits='64' id='type-id-143'/>
    <qualified-type-def type-id='type-id-77' const='yes' id='type-id-144'/>
    <pointer-type-def type-id='type-id-144' size-in-bits='64' id='type-id-145'/>
    <qualified-type-def type-id='type-id-78' const='yes' id='type-id-146'/>
    <pointer-type-def type-id='type-id-146' size-in-bits='64' id='type-id-34'/>
    <qualified-type-def type-id='type-id-80' const='yes' id='type-id-147'/>
    <pointer-type-def type-id='type-id-147' size-in-bits='64' id='type-id-148'/>
    <qualified-type-def type-id='type-id-81' const='yes' id='type-id-149'/>
    <pointer-type-def type-id='type-id-149' size-in-bits='64' id='type-id-150'/>
    <qualified-type-def type-id='type-id-82' const='yes' id='type-id-151'/>
    <pointer-type-def type-id='type-id-151' size-in-bits='64' id='type-id-50'/>
    <qualified-type-def type-id='type-id-85' const='yes' id='type-id-152'/>
    <pointer-type-def type-id='type-id-152' size-in-bits='64' id='type-id-153'/>
    <qualified-type-def type-id='type-id-87' const='yes' id='type-id-154'/>
    <pointer-type-def type-id='type-id-154' size-in-bits='64' id='type-id-155'/>
    <qualified-type-def type-id='type-id-89' const='yes' id='type-id-156'/>
    <pointer-type-def type-id='type-id-156' size-in-bits='64' id='type-id-157'/>
    <qualified-type-def type-id='type-id-92' const='yes' id='type-id-158'/>
    <pointer-type-def type-id='type-id-158' size-in-bits='64' id='type-id-159'/>
    <qualified-type-def type-id='type-id-93' const='yes' id='type-id-160'/>
    <pointer-type-def type-id='type-id-160' size-in-bits='64' id='type-id-161'/>
    <qualified-type-def type-id='type-id-95' const='yes' id='type-id-162'/>
    <pointer-type-def type-id='type-id-162' size-in-bits='64' id='type-id-163'/>
    <qualified-type-def type-id='type-id-98' const='yes' id='type-id-164'/>
    <pointer-type-def type-id='type-id-164' size-in-bits='64' id='type-id-165'/>
    <qualified-type-def type-id='type-id-100' const='yes' id='type-id-166'/>
    <pointer-type-def type-id='type-id-166' size-in-bits='64' id='type-id-167'/>
    <qualified-type-def type-id='type-id-103' const='yes' id='type-id-168'/>
    <pointer-type-def type-id='type-id-168' size-in-bits='64' id='type-id-169'/>
    <qualified-type-def type-id='type-id-107' const='yes' id='type-id-170'/>
    <pointer-type-def type-id='type-id-170' size-in-bits='64' id='type-id-171'/>
    <qualified-type-def type-id='type-id-109' const='yes' id='type-id-172'/>
    <pointer-type-def type-id='type-id-172' size-in-bits='64' id='type-id-173'/>
    <qualified-type-def type-id='type-id-111' const='yes' id='type-id-174'/>
    <pointer-type-def type-id='type-id-174' size-in-bits='64' id='type-id-175'/>
    <qualified-type-def type-id='type-id-112' const='yes' id='type-id-176'/>
    <pointer-type-def type-id='type-id-176' size-in-bits='64' id='type-id-177'/>
    <pointer-type-def type-id='type-id-2' size-in-bits='64' id='type-id-31'/>
    <pointer-type-def type-id='type-id-18' size-in-bits='64' id='type-id-178'/>
    <pointer-type-def type-id='type-id-7' size-in-bits='64' id='type-id-28'/>
    <pointer-type-def type-id='type-id-30' size-in-bits='64' id='type-id-179'/>
    <pointer-type-def type-id='type-id-71' size-in-bits='64' id='type-id-55'/>
    <pointer-type-def type-id='type-id-180' size-in-bits='64' id='type-id-181'/>
    <pointer-type-def type-id='type-id-182' size-in-bits='64' id='type-id-183'/>
    <pointer-type-def type-id='type-id-184' size-in-bits='64' id='type-id-185'/>
    <pointer-type-def type-id='type-id-55' size-in-bits='64' id='type-id-186'/>
    <pointer-type-def type-id='type-id-73' size-in-bits='64' id='type-id-187'/>
    <pointer-type-def type-id='type-id-187' size-in-bits='64' id='type-id-188'/>
    <pointer-type-def type-id='type-id-80' size-in-bits='64' id='type-id-189'/>
    <pointer-type-def type-id='type-id-189' size-in-bits='64' id='type-id-190'/>
    <pointer-type-def type-id='type-id-83' size-in-bits='64' id='type-id-191'/>
    <pointer-type-def type-id='type-id-85' size-in-bits='64' id='type-id-192'/>
    <pointer-type-def type-id='type-id-193' size-in-bits='64' id='type-id-194'/>
    <pointer-type-def type-id='type-id-195' size-in-bits='64' id='type-id-196'/>
    <pointer-type-def type-id='type-id-197' size-in-bits='64' id='type-id-198'/>
    <pointer-type-def type-id='type-id-199' size-in-bits='64' id='type-id-200'/>
    <pointer-type-def type-id='type-id-201' size-in-bits='64' id='type-id-202'/>
    <pointer-type-def type-id='type-id-203' size-in-bits='64' id='type-id-204'/>
    <pointer-type-def type-id='type-id-205' size-in-bits='64' id='type-id-206'/>
    <pointer-type-def type-id='type-id-207' size-in-bits='64' id='type-id-208'/>
    <pointer-type-def type-id='type-id-209' size-in-bits='64' id='type-id-210'/>
    <pointer-type-def type-id='type-id-211' size-in-bits='64' id='type-id-212'/>
    <pointer-type-def type-id='type-id-213' size-in-bits='64' id='type-id-214'/>
    <pointer-type-def type-id='type-id-215' size-in-bits='64' id='type-id-216'/>
    <pointer-type-def type-id='type-id-217' size-in-bits='64' id='type-id-218'/>
    <pointer-type-def type-id='type-id-219' size-in-bits='64' id='type-id-220'/>
    <pointer-type-def type-id='type-id-221' size-in-bits='64' id='type-id-222'/>
    <pointer-type-def type-id='type-id-223' size-in-bits='64' id='type-id-224'/>
    <pointer-type-def type-id='type-id-225' size-in-bits='64' id='type-id-226'/>
    <pointer-type-def type-id='type-id-227' size-in-bits='64' id='type-id-228'/>
    <pointer-type-def type-id='type-id-229' size-in-bits='64' id='type-id-230'/>
    <pointer-type-def type-id='type-id-231' size-in-bits='64' id='type-id-232'/>
    <pointer-type-def type-id='type-id-233' size-in-bits='64' id='type-id-234'/>
    <pointer-type-def type-id='type-id-235' size-in-bits='64' id='type-id-236'/>
    <pointer-type-def type-id='type-id-237' size-in-bits='64' id='type-id-238'/>
    <pointer-type-def type-id='type-id-239' size-in-bits='64' id='type-id-240'/>
    <pointer-type-def type-id='type-id-241' size-in-bits='64' id='type-id-242'/>
    <pointer-type-def type-id='type-id-243' size-in-bits='64' id='type-id-244'/>
    <pointer-type-def type-id='type-id-245' size-in-bits='64' id='type-id-246'/>
    <pointer-type-def type-id='type-id-247' size-in-bits='64' id='type-id-248'/>
    <pointer-type-def type-id='type-id-249' size-in-bits='64' id='type-id-250'/>
    <pointer-type-def type-id='type-id-251' size-in-bits='64' id='type-id-252'/>
    <pointer-type-def type-id='type-id-253' size-in-bits='64' id='type-id-254'/>
    <pointer-type-def type-id='type-id-255' size-in-bits='64' id='type-id-256'/>
    <pointer-type-def type-id='type-id-257' size-in-bits='64' id='type-id-258'/>
    <pointer-type-def type-id='type-id-259' size-in-bits='64' id='type-id-260'/>
    <pointer-type-def type-id='type-id-261' size-in-bits='64' id='type-id-262'/>
    <pointer-type-def type-id='type-id-263' size-in-bits='64' id='type-id-264'/>
    <pointer-type-def type-id='type-id-265' size-in-bits='64' id='type-id-266'/>
    <pointer-type-def type-id='type-id-267' size-in-bits='64' id='type-id-268'/>
    <pointer-type-def type-id='type-id-269' size-in-bits='64' id='type-id-270'/>
    <pointer-type-def type-id='type-id-271' size-in-bits='64' id='type-id-272'/>
    <pointer-type-def type-id='type-id-273' size-in-bits='64' id='type-id-274'/>
    <pointer-type-def type-id='type-id-275' size-in-bits='64' id='type-id-276'/>
    <pointer-type-def type-id='type-id-277' size-in-bits='64' id='type-id-278'/>
    <pointer-type-def type-id='type-id-279' size-in-bits='64' id='type-id-280'/>
    <pointer-type-def type-id='type-id-281' size-in-bits='64' id='type-id-282'/>
    <pointer-type-def type-id='type-id-283' size-in-bits='64' id='type-id-284'/>
    <pointer-type-def type-id='type-id-285' size-in-bits='64' id='type-id-286'/>
    <pointer-type-def type-id='type-id-287' size-in-bits='64' id='type-id-288'/>
    <pointer-type-def type-id='type-id-289' size-in-bits='64' id='type-id-290'/>
    <pointer-type-def type-id='type-id-291' size-in-bits='64' id='type-id-75'/>
    <pointer-type-def type-id='type-id-87' size-in-bits='64' id='type-id-56'/>
    <pointer-type-def type-id='type-id-292' size-in-bits='64' id='type-id-293'/>
    <pointer-type-def type-id='type-id-294' size-in-bits='64' id='type-id-295'/>
    <pointer-type-def type-id='type-id-296' size-in-bits='64' id='type-id-297'/>
    <pointer-type-def type-id='type-id-298' size-in-bits='64' id='type-id-299'/>
    <pointer-type-def type-id='type-id-300' size-in-bits='64' id='type-id-301'/>
    <pointer-type-def type-id='type-id-302' size-in-bits='64' id='type-id-303'/>
    <pointer-type-def type-id='type-id-304' size-in-bits='64' id='type-id-305'/>
    <pointer-type-def type-id='type-id-306' size-in-bits='64' id='type-id-307'/>
    <pointer-type-def type-id='type-id-308' size-in-bits='64' id='type-id-309'/>
    <pointer-type-def type-id='type-id-310' size-in-bits='64' id='type-id-311'/>
    <pointer-type-def type-id='type-id-312' size-in-bits='64' id='type-id-313'/>
    <pointer-type-def type-id='type-id-314' size-in-bits='64' id='type-id-315'/>
    <pointer-type-def type-id='type-id-316' size-in-bits='64' id='type-id-317'/>
    <pointer-type-def type-id='type-id-318' size-in-bits='64' id='type-id-319'/>
    <qualified-type-def type-id='type-id-56' const='yes' id='type-id-320'/>
    <pointer-type-def type-id='type-id-320' size-in-bits='64' id='type-id-52'/>
    <pointer-type-def type-id='type-id-56' size-in-bits='64' id='type-id-321'/>
    <pointer-type-def type-id='type-id-89' size-in-bits='64' id='type-id-114'/>
    <pointer-type-def type-id='type-id-114' size-in-bits='64' id='type-id-322'/>
    <pointer-type-def type-id='type-id-90' size-in-bits='64' id='type-id-323'/>
    <pointer-type-def type-id='type-id-95' size-in-bits='64' id='type-id-324'/>
    <pointer-type-def type-id='type-id-324' size-in-bits='64' id='type-id-325'/>
    <pointer-type-def type-id='type-id-96' size-in-bits='64' id='type-id-326'/>
    <pointer-type-def type-id='type-id-97' size-in-bits='64' id='type-id-327'/>
    <pointer-type-def type-id='type-id-100' size-in-bits='64' id='type-id-328'/>
    <qualified-type-def type-id='type-id-328' const='yes' id='type-id-329'/>
    <pointer-type-def type-id='type-id-329' size-in-bits='64' id='type-id-330'/>
    <pointer-type-def type-id='type-id-328' size-in-bits='64' id='type-id-331'/>
    <pointer-type-def type-id='type-id-102' size-in-bits='64' id='type-id-332'/>
    <pointer-type-def type-id='type-id-332' size-in-bits='64' id='type-id-333'/>
    <pointer-type-def type-id='type-id-104' size-in-bits='64' id='type-id-334'/>
    <pointer-type-def type-id='type-id-109' size-in-bits='64' id='type-id-115'/>
    <pointer-type-def type-id='type-id-115' size-in-bits='64' id='type-id-335'/>
    <pointer-type-def type-id='type-id-111' size-in-bits='64' id='type-id-336'/>
    <pointer-type-def type-id='type-id-336' size-in-bits='64' id='type-id-337'/>
    <pointer-type-def type-id='type-id-112' size-in-bits='64' id='type-id-338'/>
    <pointer-type-def type-id='type-id-113' size-in-bits='64' id='type-id-339'/>
    <pointer-type-def type-id='type-id-340' size-in-bits='64' id='type-id-341'/>
    <pointer-type-def type-id='type-id-342' size-in-bits='64' id='type-id-343'/>
    <pointer-type-def type-id='type-id-344' size-in-bits='64' id='type-id-345'/>
    <pointer-type-def type-id='type-id-346' size-in-bits='64' id='type-id-347'/>
    <pointer-type-def type-id='type-id-348' size-in-bits='64' id='type-id-349'/>
    <pointer-type-def type-id='type-id-350' size-in-bits='64' id='type-id-351'/>
    <pointer-type-def type-id='type-id-352' size-in-bits='64' id='type-id-353'/>
    <pointer-type-def type-id='type-id-354' size-in-bits='64' id='type-id-22'/>
    <pointer-type-def type-id='type-id-355' size-in-bits='64' id='type-id-356'/>
    <pointer-type-def type-id='type-id-357' size-in-bits='64' id='type-id-358'/>
    <pointer-type-def type-id='type-id-359' size-in-bits='64' id='type-id-360'/>
    <pointer-type-def type-id='type-id-361' size-in-bits='64' id='type-id-362'/>
    <pointer-type-def type-id='type-id-363' size-in-bits='64' id='type-id-364'/>
    <pointer-type-def type-id='type-id-365' size-in-bits='64' id='type-id-366'/>
    <pointer-type-def type-id='type-id-367' size-in-bits='64' id='type-id-368'/>
    <pointer-type-def type-id='type-id-369' size-in-bits='64' id='type-id-370'/>
    <pointer-type-def type-id='type-id-371' size-in-bits='64' id='type-id-372'/>
    <pointer-type-def type-id='type-id-373' size-in-bits='64' id='type-id-374'/>
    <pointer-type-def type-id='type-id-375' size-in-bits='64' id='type-id-376'/>
    <pointer-type-def type-id='type-id-377' size-in-bits='64' id='type-id-378'/>
    <pointer-type-def type-id='type-id-379' size-in-bits='64' id='type-id-380'/>
    <pointer-type-def type-id='type-id-381' size-in-bits='64' id='type-id-382'/>
    <pointer-type-def type-id='type-id-383' size-in-bits='64' id='type-id-384'/>
    <pointer-type-def type-id='type-id-385' size-in-bits='64' id='type-id-386'/>
    <pointer-type-def type-id='type-id-387' size-in-bits='64' id='type-id-388'/>
    <pointer-type-def type-id='type-id-389' size-in-bits='64' id='type-id-390'/>
    <pointer-type-def type-id='type-id-391' size-in-bits='64' id='type-id-36'/>
    <pointer-type-def type-id='type-id-392' size-in-bits='64' id='type-id-105'/>
    <pointer-type-def type-id='type-id-393' size-in-bits='64' id='type-id-42'/>
    <pointer-type-def type-id='type-id-394' size-in-bits='64' id='type-id-41'/>
    <pointer-type-def type-id='type-id-395' size-in-bits='64' id='type-id-21'/>
    <pointer-type-def type-id='type-id-396' size-in-bits='64' id='type-id-40'/>
    <pointer-type-def type-id='type-id-21' size-in-bits='64' id='type-id-397'/>
    <class-decl name='tc_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-70'/>
    <class-decl name='tc_builder' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-72'/>
    <class-decl name='tc_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-79'/>
    <class-decl name='tc_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-84'/>
    <class-decl name='tc_expr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-86'/>
    <class-decl name='tc_function' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-88'/>
    <class-decl name='tc_linked_module' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-91'/>
    <class-decl name='tc_module' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-94'/>
    <class-decl name='tc_program' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-99'/>
    <class-decl name='tc_queue' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-101'/>
    <class-decl name='tc_tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-108'/>
    <class-decl name='tc_text' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-110'/>
    <type-decl name='void' id='type-id-395'/>
    <var-decl name='type_of_tc_abi_version' type-id='type-id-353' mangled-name='type_of_tc_abi_version' visibility='default' elf-symbol-id='type_of_tc_abi_version'/>
    <var-decl name='type_of_tc_buffer_dtype' type-id='type-id-125' mangled-name='type_of_tc_buffer_dtype' visibility='default' elf-symbol-id='type_of_tc_buffer_dtype'/>
    <var-decl name='type_of_tc_buffer_name' type-id='type-id-125' mangled-name='type_of_tc_buffer_name' visibility='default' elf-symbol-id='type_of_tc_buffer_name'/>
    <var-decl name='type_of_tc_buffer_rank' type-id='type-id-347' mangled-name='type_of_tc_buffer_rank' visibility='default' elf-symbol-id='type_of_tc_buffer_rank'/>
    <var-decl name='type_of_tc_buffer_release' type-id='type-id-356' mangled-name='type_of_tc_buffer_release' visibility='default' elf-symbol-id='type_of_tc_buffer_release'/>
    <var-decl name='type_of_tc_buffer_retain' type-id='type-id-356' mangled-name='type_of_tc_buffer_retain' visibility='default' elf-symbol-id='type_of_tc_buffer_retain'/>
    <var-decl name='type_of_tc_builder_create' type-id='type-id-232' mangled-name='type_of_tc_builder_create' visibility='default' elf-symbol-id='type_of_tc_builder_create'/>
    <var-decl name='type_of_tc_builder_error' type-id='type-id-198' mangled-name='type_of_tc_builder_error' visibility='default' elf-symbol-id='type_of_tc_builder_error'/>
    <var-decl name='type_of_tc_builder_release' type-id='type-id-358' mangled-name='type_of_tc_builder_release' visibility='default' elf-symbol-id='type_of_tc_builder_release'/>
    <var-decl name='type_of_tc_builder_retain' type-id='type-id-358' mangled-name='type_of_tc_builder_retain' visibility='default' elf-symbol-id='type_of_tc_builder_retain'/>
    <var-decl name='type_of_tc_check' type-id='type-id-254' mangled-name='type_of_tc_check' visibility='default' elf-symbol-id='type_of_tc_check'/>
    <var-decl name='type_of_tc_compile' type-id='type-id-252' mangled-name='type_of_tc_compile' visibility='default' elf-symbol-id='type_of_tc_compile'/>
    <var-decl name='type_of_tc_context_add_opencl_device' type-id='type-id-266' mangled-name='type_of_tc_context_add_opencl_device' visibility='default' elf-symbol-id='type_of_tc_context_add_opencl_device'/>
    <var-decl name='type_of_tc_context_create' type-id='type-id-200' mangled-name='type_of_tc_context_create' visibility='default' elf-symbol-id='type_of_tc_context_create'/>
    <var-decl name='type_of_tc_context_get_device' type-id='type-id-258' mangled-name='type_of_tc_context_get_device' visibility='default' elf-symbol-id='type_of_tc_context_get_device'/>
    <var-decl name='type_of_tc_context_get_function' type-id='type-id-246' mangled-name='type_of_tc_context_get_function' visibility='default' elf-symbol-id='type_of_tc_context_get_function'/>
    <var-decl name='type_of_tc_context_num_threads' type-id='type-id-345' mangled-name='type_of_tc_context_num_threads' visibility='default' elf-symbol-id='type_of_tc_context_num_threads'/>
    <var-decl name='type_of_tc_context_release' type-id='type-id-370' mangled-name='type_of_tc_context_release' visibility='default' elf-symbol-id='type_of_tc_context_release'/>
    <var-decl name='type_of_tc_context_retain' type-id='type-id-370' mangled-name='type_of_tc_context_retain' visibility='default' elf-symbol-id='type_of_tc_context_retain'/>
    <var-decl name='type_of_tc_context_set_function' type-id='type-id-244' mangled-name='type_of_tc_context_set_function' visibility='default' elf-symbol-id='type_of_tc_context_set_function'/>
    <var-decl name='type_of_tc_context_set_num_threads' type-id='type-id-264' mangled-name='type_of_tc_context_set_num_threads' visibility='default' elf-symbol-id='type_of_tc_context_set_num_threads'/>
    <var-decl name='type_of_tc_device_parse' type-id='type-id-194' mangled-name='type_of_tc_device_parse' visibility='default' elf-symbol-id='type_of_tc_device_parse'/>
    <var-decl name='type_of_tc_emit' type-id='type-id-250' mangled-name='type_of_tc_emit' visibility='default' elf-symbol-id='type_of_tc_emit'/>
    <var-decl name='type_of_tc_error_code' type-id='type-id-341' mangled-name='type_of_tc_error_code' visibility='default' elf-symbol-id='type_of_tc_error_code'/>
    <var-decl name='type_of_tc_error_create' type-id='type-id-288' mangled-name='type_of_tc_error_create' visibility='default' elf-symbol-id='type_of_tc_error_create'/>
    <var-decl name='type_of_tc_error_message' type-id='type-id-127' mangled-name='type_of_tc_error_message' visibility='default' elf-symbol-id='type_of_tc_error_message'/>
    <var-decl name='type_of_tc_error_release' type-id='type-id-372' mangled-name='type_of_tc_error_release' visibility='default' elf-symbol-id='type_of_tc_error_release'/>
    <var-decl name='type_of_tc_expr_as_int' type-id='type-id-343' mangled-name='type_of_tc_expr_as_int' visibility='default' elf-symbol-id='type_of_tc_expr_as_int'/>
    <var-decl name='type_of_tc_expr_dtype' type-id='type-id-129' mangled-name='type_of_tc_expr_dtype' visibility='default' elf-symbol-id='type_of_tc_expr_dtype'/>
    <var-decl name='type_of_tc_expr_print' type-id='type-id-202' mangled-name='type_of_tc_expr_print' visibility='default' elf-symbol-id='type_of_tc_expr_print'/>
    <var-decl name='type_of_tc_expr_release' type-id='type-id-374' mangled-name='type_of_tc_expr_release' visibility='default' elf-symbol-id='type_of_tc_expr_release'/>
    <var-decl name='type_of_tc_expr_retain' type-id='type-id-374' mangled-name='type_of_tc_expr_retain' visibility='default' elf-symbol-id='type_of_tc_expr_retain'/>
    <var-decl name='type_of_tc_function_call' type-id='type-id-274' mangled-name='type_of_tc_function_call' visibility='default' elf-symbol-id='type_of_tc_function_call'/>
    <var-decl name='type_of_tc_function_call_with' type-id='type-id-272' mangled-name='type_of_tc_function_call_with' visibility='default' elf-symbol-id='type_of_tc_function_call_with'/>
    <var-decl name='type_of_tc_function_create' type-id='type-id-290' mangled-name='type_of_tc_function_create' visibility='default' elf-symbol-id='type_of_tc_function_create'/>
    <var-decl name='type_of_tc_function_enqueue' type-id='type-id-276' mangled-name='type_of_tc_function_enqueue' visibility='default' elf-symbol-id='type_of_tc_function_enqueue'/>
    <var-decl name='type_of_tc_function_get_info' type-id='type-id-206' mangled-name='type_of_tc_function_get_info' visibility='default' elf-symbol-id='type_of_tc_function_get_info'/>
    <var-decl name='type_of_tc_function_get_layout' type-id='type-id-212' mangled-name='type_of_tc_function_get_layout' visibility='default' elf-symbol-id='type_of_tc_function_get_layout'/>
    <var-decl name='type_of_tc_function_get_param' type-id='type-id-214' mangled-name='type_of_tc_function_get_param' visibility='default' elf-symbol-id='type_of_tc_function_get_param'/>
    <var-decl name='type_of_tc_function_get_size_name' type-id='type-id-208' mangled-name='type_of_tc_function_get_size_name' visibility='default' elf-symbol-id='type_of_tc_function_get_size_name'/>
    <var-decl name='type_of_tc_function_get_stage' type-id='type-id-210' mangled-name='type_of_tc_function_get_stage' visibility='default' elf-symbol-id='type_of_tc_function_get_stage'/>
    <var-decl name='type_of_tc_function_infer_sizes' type-id='type-id-204' mangled-name='type_of_tc_function_infer_sizes' visibility='default' elf-symbol-id='type_of_tc_function_infer_sizes'/>
    <var-decl name='type_of_tc_function_release' type-id='type-id-376' mangled-name='type_of_tc_function_release' visibility='default' elf-symbol-id='type_of_tc_function_release'/>
    <var-decl name='type_of_tc_function_retain' type-id='type-id-376' mangled-name='type_of_tc_function_retain' visibility='default' elf-symbol-id='type_of_tc_function_retain'/>
    <var-decl name='type_of_tc_function_workspace_size' type-id='type-id-270' mangled-name='type_of_tc_function_workspace_size' visibility='default' elf-symbol-id='type_of_tc_function_workspace_size'/>
    <var-decl name='type_of_tc_ir_array_param' type-id='type-id-181' mangled-name='type_of_tc_ir_array_param' visibility='default' elf-symbol-id='type_of_tc_ir_array_param'/>
    <var-decl name='type_of_tc_ir_assert' type-id='type-id-368' mangled-name='type_of_tc_ir_assert' visibility='default' elf-symbol-id='type_of_tc_ir_assert'/>
    <var-decl name='type_of_tc_ir_binary' type-id='type-id-319' mangled-name='type_of_tc_ir_binary' visibility='default' elf-symbol-id='type_of_tc_ir_binary'/>
    <var-decl name='type_of_tc_ir_buffer_argument' type-id='type-id-313' mangled-name='type_of_tc_ir_buffer_argument' visibility='default' elf-symbol-id='type_of_tc_ir_buffer_argument'/>
    <var-decl name='type_of_tc_ir_call_packed' type-id='type-id-297' mangled-name='type_of_tc_ir_call_packed' visibility='default' elf-symbol-id='type_of_tc_ir_call_packed'/>
    <var-decl name='type_of_tc_ir_cast' type-id='type-id-303' mangled-name='type_of_tc_ir_cast' visibility='default' elf-symbol-id='type_of_tc_ir_cast'/>
    <var-decl name='type_of_tc_ir_else' type-id='type-id-358' mangled-name='type_of_tc_ir_else' visibility='default' elf-symbol-id='type_of_tc_ir_else'/>
    <var-decl name='type_of_tc_ir_end' type-id='type-id-358' mangled-name='type_of_tc_ir_end' visibility='default' elf-symbol-id='type_of_tc_ir_end'/>
    <var-decl name='type_of_tc_ir_evaluate' type-id='type-id-366' mangled-name='type_of_tc_ir_evaluate' visibility='default' elf-symbol-id='type_of_tc_ir_evaluate'/>
    <var-decl name='type_of_tc_ir_extent' type-id='type-id-317' mangled-name='type_of_tc_ir_extent' visibility='default' elf-symbol-id='type_of_tc_ir_extent'/>
    <var-decl name='type_of_tc_ir_finish' type-id='type-id-236' mangled-name='type_of_tc_ir_finish' visibility='default' elf-symbol-id='type_of_tc_ir_finish'/>
    <var-decl name='type_of_tc_ir_float' type-id='type-id-299' mangled-name='type_of_tc_ir_float' visibility='default' elf-symbol-id='type_of_tc_ir_float'/>
    <var-decl name='type_of_tc_ir_for' type-id='type-id-307' mangled-name='type_of_tc_ir_for' visibility='default' elf-symbol-id='type_of_tc_ir_for'/>
    <var-decl name='type_of_tc_ir_if' type-id='type-id-366' mangled-name='type_of_tc_ir_if' visibility='default' elf-symbol-id='type_of_tc_ir_if'/>
    <var-decl name='type_of_tc_ir_int' type-id='type-id-309' mangled-name='type_of_tc_ir_int' visibility='default' elf-symbol-id='type_of_tc_ir_int'/>
    <var-decl name='type_of_tc_ir_let' type-id='type-id-303' mangled-name='type_of_tc_ir_let' visibility='default' elf-symbol-id='type_of_tc_ir_let'/>
    <var-decl name='type_of_tc_ir_load' type-id='type-id-315' mangled-name='type_of_tc_ir_load' visibility='default' elf-symbol-id='type_of_tc_ir_load'/>
    <var-decl name='type_of_tc_ir_local' type-id='type-id-185' mangled-name='type_of_tc_ir_local' visibility='default' elf-symbol-id='type_of_tc_ir_local'/>
    <var-decl name='type_of_tc_ir_max_value' type-id='type-id-293' mangled-name='type_of_tc_ir_max_value' visibility='default' elf-symbol-id='type_of_tc_ir_max_value'/>
    <var-decl name='type_of_tc_ir_min_value' type-id='type-id-293' mangled-name='type_of_tc_ir_min_value' visibility='default' elf-symbol-id='type_of_tc_ir_min_value'/>
    <var-decl name='type_of_tc_ir_op' type-id='type-id-301' mangled-name='type_of_tc_ir_op' visibility='default' elf-symbol-id='type_of_tc_ir_op'/>
    <var-decl name='type_of_tc_ir_reinterpret' type-id='type-id-303' mangled-name='type_of_tc_ir_reinterpret' visibility='default' elf-symbol-id='type_of_tc_ir_reinterpret'/>
    <var-decl name='type_of_tc_ir_return' type-id='type-id-366' mangled-name='type_of_tc_ir_return' visibility='default' elf-symbol-id='type_of_tc_ir_return'/>
    <var-decl name='type_of_tc_ir_scalar_param' type-id='type-id-295' mangled-name='type_of_tc_ir_scalar_param' visibility='default' elf-symbol-id='type_of_tc_ir_scalar_param'/>
    <var-decl name='type_of_tc_ir_store' type-id='type-id-364' mangled-name='type_of_tc_ir_store' visibility='default' elf-symbol-id='type_of_tc_ir_store'/>
    <var-decl name='type_of_tc_ir_string' type-id='type-id-293' mangled-name='type_of_tc_ir_string' visibility='default' elf-symbol-id='type_of_tc_ir_string'/>
    <var-decl name='type_of_tc_ir_temporary' type-id='type-id-181' mangled-name='type_of_tc_ir_temporary' visibility='default' elf-symbol-id='type_of_tc_ir_temporary'/>
    <var-decl name='type_of_tc_ir_uint' type-id='type-id-311' mangled-name='type_of_tc_ir_uint' visibility='default' elf-symbol-id='type_of_tc_ir_uint'/>
    <var-decl name='type_of_tc_ir_unary' type-id='type-id-303' mangled-name='type_of_tc_ir_unary' visibility='default' elf-symbol-id='type_of_tc_ir_unary'/>
    <var-decl name='type_of_tc_ir_while' type-id='type-id-366' mangled-name='type_of_tc_ir_while' visibility='default' elf-symbol-id='type_of_tc_ir_while'/>
    <var-decl name='type_of_tc_module_get_bytes' type-id='type-id-224' mangled-name='type_of_tc_module_get_bytes' visibility='default' elf-symbol-id='type_of_tc_module_get_bytes'/>
    <var-decl name='type_of_tc_module_get_function' type-id='type-id-278' mangled-name='type_of_tc_module_get_function' visibility='default' elf-symbol-id='type_of_tc_module_get_function'/>
    <var-decl name='type_of_tc_module_get_function_at' type-id='type-id-280' mangled-name='type_of_tc_module_get_function_at' visibility='default' elf-symbol-id='type_of_tc_module_get_function_at'/>
    <var-decl name='type_of_tc_module_get_info' type-id='type-id-220' mangled-name='type_of_tc_module_get_info' visibility='default' elf-symbol-id='type_of_tc_module_get_info'/>
    <var-decl name='type_of_tc_module_get_source' type-id='type-id-218' mangled-name='type_of_tc_module_get_source' visibility='default' elf-symbol-id='type_of_tc_module_get_source'/>
    <var-decl name='type_of_tc_module_get_variant' type-id='type-id-222' mangled-name='type_of_tc_module_get_variant' visibility='default' elf-symbol-id='type_of_tc_module_get_variant'/>
    <var-decl name='type_of_tc_module_load' type-id='type-id-242' mangled-name='type_of_tc_module_load' visibility='default' elf-symbol-id='type_of_tc_module_load'/>
    <var-decl name='type_of_tc_module_load_bytes' type-id='type-id-268' mangled-name='type_of_tc_module_load_bytes' visibility='default' elf-symbol-id='type_of_tc_module_load_bytes'/>
    <var-decl name='type_of_tc_module_load_linked' type-id='type-id-248' mangled-name='type_of_tc_module_load_linked' visibility='default' elf-symbol-id='type_of_tc_module_load_linked'/>
    <var-decl name='type_of_tc_module_release' type-id='type-id-378' mangled-name='type_of_tc_module_release' visibility='default' elf-symbol-id='type_of_tc_module_release'/>
    <var-decl name='type_of_tc_module_retain' type-id='type-id-378' mangled-name='type_of_tc_module_retain' visibility='default' elf-symbol-id='type_of_tc_module_retain'/>
    <var-decl name='type_of_tc_module_save' type-id='type-id-216' mangled-name='type_of_tc_module_save' visibility='default' elf-symbol-id='type_of_tc_module_save'/>
    <var-decl name='type_of_tc_program_combine' type-id='type-id-282' mangled-name='type_of_tc_program_combine' visibility='default' elf-symbol-id='type_of_tc_program_combine'/>
    <var-decl name='type_of_tc_program_equal' type-id='type-id-226' mangled-name='type_of_tc_program_equal' visibility='default' elf-symbol-id='type_of_tc_program_equal'/>
    <var-decl name='type_of_tc_program_function_name' type-id='type-id-131' mangled-name='type_of_tc_program_function_name' visibility='default' elf-symbol-id='type_of_tc_program_function_name'/>
    <var-decl name='type_of_tc_program_num_functions' type-id='type-id-349' mangled-name='type_of_tc_program_num_functions' visibility='default' elf-symbol-id='type_of_tc_program_num_functions'/>
    <var-decl name='type_of_tc_program_parse' type-id='type-id-196' mangled-name='type_of_tc_program_parse' visibility='default' elf-symbol-id='type_of_tc_program_parse'/>
    <var-decl name='type_of_tc_program_print' type-id='type-id-228' mangled-name='type_of_tc_program_print' visibility='default' elf-symbol-id='type_of_tc_program_print'/>
    <var-decl name='type_of_tc_program_release' type-id='type-id-380' mangled-name='type_of_tc_program_release' visibility='default' elf-symbol-id='type_of_tc_program_release'/>
    <var-decl name='type_of_tc_program_retain' type-id='type-id-380' mangled-name='type_of_tc_program_retain' visibility='default' elf-symbol-id='type_of_tc_program_retain'/>
    <var-decl name='type_of_tc_queue_create' type-id='type-id-260' mangled-name='type_of_tc_queue_create' visibility='default' elf-symbol-id='type_of_tc_queue_create'/>
    <var-decl name='type_of_tc_queue_finish' type-id='type-id-284' mangled-name='type_of_tc_queue_finish' visibility='default' elf-symbol-id='type_of_tc_queue_finish'/>
    <var-decl name='type_of_tc_queue_from_opencl' type-id='type-id-262' mangled-name='type_of_tc_queue_from_opencl' visibility='default' elf-symbol-id='type_of_tc_queue_from_opencl'/>
    <var-decl name='type_of_tc_queue_release' type-id='type-id-382' mangled-name='type_of_tc_queue_release' visibility='default' elf-symbol-id='type_of_tc_queue_release'/>
    <var-decl name='type_of_tc_queue_retain' type-id='type-id-382' mangled-name='type_of_tc_queue_retain' visibility='default' elf-symbol-id='type_of_tc_queue_retain'/>
    <var-decl name='type_of_tc_te_axis' type-id='type-id-303' mangled-name='type_of_tc_te_axis' visibility='default' elf-symbol-id='type_of_tc_te_axis'/>
    <var-decl name='type_of_tc_te_compute' type-id='type-id-183' mangled-name='type_of_tc_te_compute' visibility='default' elf-symbol-id='type_of_tc_te_compute'/>
    <var-decl name='type_of_tc_te_compute_many' type-id='type-id-360' mangled-name='type_of_tc_te_compute_many' visibility='default' elf-symbol-id='type_of_tc_te_compute_many'/>
    <var-decl name='type_of_tc_te_create_prim_func' type-id='type-id-234' mangled-name='type_of_tc_te_create_prim_func' visibility='default' elf-symbol-id='type_of_tc_te_create_prim_func'/>
    <var-decl name='type_of_tc_te_placeholder' type-id='type-id-181' mangled-name='type_of_tc_te_placeholder' visibility='default' elf-symbol-id='type_of_tc_te_placeholder'/>
    <var-decl name='type_of_tc_te_reduce' type-id='type-id-305' mangled-name='type_of_tc_te_reduce' visibility='default' elf-symbol-id='type_of_tc_te_reduce'/>
    <var-decl name='type_of_tc_te_reduce_axis' type-id='type-id-307' mangled-name='type_of_tc_te_reduce_axis' visibility='default' elf-symbol-id='type_of_tc_te_reduce_axis'/>
    <var-decl name='type_of_tc_te_reduce_with' type-id='type-id-362' mangled-name='type_of_tc_te_reduce_with' visibility='default' elf-symbol-id='type_of_tc_te_reduce_with'/>
    <var-decl name='type_of_tc_te_size_var' type-id='type-id-295' mangled-name='type_of_tc_te_size_var' visibility='default' elf-symbol-id='type_of_tc_te_size_var'/>
    <var-decl name='type_of_tc_te_var' type-id='type-id-295' mangled-name='type_of_tc_te_var' visibility='default' elf-symbol-id='type_of_tc_te_var'/>
    <var-decl name='type_of_tc_tensor_copy' type-id='type-id-240' mangled-name='type_of_tc_tensor_copy' visibility='default' elf-symbol-id='type_of_tc_tensor_copy'/>
    <var-decl name='type_of_tc_tensor_create' type-id='type-id-256' mangled-name='type_of_tc_tensor_create' visibility='default' elf-symbol-id='type_of_tc_tensor_create'/>
    <var-decl name='type_of_tc_tensor_dltensor' type-id='type-id-122' mangled-name='type_of_tc_tensor_dltensor' visibility='default' elf-symbol-id='type_of_tc_tensor_dltensor'/>
    <var-decl name='type_of_tc_tensor_from_dlpack' type-id='type-id-238' mangled-name='type_of_tc_tensor_from_dlpack' visibility='default' elf-symbol-id='type_of_tc_tensor_from_dlpack'/>
    <var-decl name='type_of_tc_tensor_release' type-id='type-id-384' mangled-name='type_of_tc_tensor_release' visibility='default' elf-symbol-id='type_of_tc_tensor_release'/>
    <var-decl name='type_of_tc_tensor_retain' type-id='type-id-384' mangled-name='type_of_tc_tensor_retain' visibility='default' elf-symbol-id='type_of_tc_tensor_retain'/>
    <var-decl name='type_of_tc_tensor_to_dlpack' type-id='type-id-286' mangled-name='type_of_tc_tensor_to_dlpack' visibility='default' elf-symbol-id='type_of_tc_tensor_to_dlpack'/>
    <var-decl name='type_of_tc_text_data' type-id='type-id-133' mangled-name='type_of_tc_text_data' visibility='default' elf-symbol-id='type_of_tc_text_data'/>
    <var-decl name='type_of_tc_text_release' type-id='type-id-386' mangled-name='type_of_tc_text_release' visibility='default' elf-symbol-id='type_of_tc_text_release'/>
    <var-decl name='type_of_tc_text_retain' type-id='type-id-386' mangled-name='type_of_tc_text_retain' visibility='default' elf-symbol-id='type_of_tc_text_retain'/>
    <var-decl name='type_of_tc_text_size' type-id='type-id-351' mangled-name='type_of_tc_text_size' visibility='default' elf-symbol-id='type_of_tc_text_size'/>
    <var-decl name='type_of_tc_value_copy' type-id='type-id-230' mangled-name='type_of_tc_value_copy' visibility='default' elf-symbol-id='type_of_tc_value_copy'/>
    <var-decl name='type_of_tc_value_release' type-id='type-id-388' mangled-name='type_of_tc_value_release' visibility='default' elf-symbol-id='type_of_tc_value_release'/>
    <function-type size-in-bits='64' id='type-id-121'>
      <parameter type-id='type-id-173'/>
      <return type-id='type-id-38'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-124'>
      <parameter type-id='type-id-139'/>
      <return type-id='type-id-35'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-126'>
      <parameter type-id='type-id-153'/>
      <return type-id='type-id-35'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-128'>
      <parameter type-id='type-id-155'/>
      <return type-id='type-id-35'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-130'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-35'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-132'>
      <parameter type-id='type-id-175'/>
      <return type-id='type-id-35'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-344'>
      <parameter type-id='type-id-148'/>
      <return type-id='type-id-7'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-340'>
      <parameter type-id='type-id-153'/>
      <return type-id='type-id-18'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-342'>
      <parameter type-id='type-id-155'/>
      <parameter type-id='type-id-28'/>
      <return type-id='type-id-18'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-180'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-52'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-55'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-182'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-52'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-56'/>
      <return type-id='type-id-55'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-184'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-56'/>
      <return type-id='type-id-55'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-193'>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-116'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-195'>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-165'/>
      <parameter type-id='type-id-331'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-197'>
      <parameter type-id='type-id-141'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-199'>
      <parameter type-id='type-id-150'/>
      <parameter type-id='type-id-190'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-201'>
      <parameter type-id='type-id-155'/>
      <parameter type-id='type-id-337'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-203'>
      <parameter type-id='type-id-157'/>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-28'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-205'>
      <parameter type-id='type-id-157'/>
      <parameter type-id='type-id-323'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-207'>
      <parameter type-id='type-id-157'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-135'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-209'>
      <parameter type-id='type-id-157'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-137'/>
      <parameter type-id='type-id-334'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-211'>
      <parameter type-id='type-id-157'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-28'/>
      <parameter type-id='type-id-28'/>
      <parameter type-id='type-id-28'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-213'>
      <parameter type-id='type-id-157'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-327'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-215'>
      <parameter type-id='type-id-163'/>
      <parameter type-id='type-id-35'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-217'>
      <parameter type-id='type-id-163'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-135'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-219'>
      <parameter type-id='type-id-163'/>
      <parameter type-id='type-id-326'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-221'>
      <parameter type-id='type-id-163'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-339'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-223'>
      <parameter type-id='type-id-163'/>
      <parameter type-id='type-id-397'/>
      <parameter type-id='type-id-179'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-225'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-178'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-227'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-337'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-229'>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-338'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-287'>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-35'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-231'>
      <parameter type-id='type-id-188'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-233'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-171'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-331'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-235'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-331'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-237'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-118'/>
      <parameter type-id='type-id-335'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-255'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-12'/>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-137'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-335'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-257'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-191'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-259'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-333'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-261'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-333'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-239'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-38'/>
      <parameter type-id='type-id-38'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-241'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-161'/>
      <parameter type-id='type-id-325'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-243'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-114'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-245'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-322'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-247'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-159'/>
      <parameter type-id='type-id-161'/>
      <parameter type-id='type-id-325'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-249'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-145'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-337'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-251'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-145'/>
      <parameter type-id='type-id-325'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-263'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-253'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-324'/>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-145'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-178'/>
      <parameter type-id='type-id-337'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-265'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-116'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-267'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-161'/>
      <parameter type-id='type-id-325'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-289'>
      <parameter type-id='type-id-76'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-390'/>
      <parameter type-id='type-id-322'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-269'>
      <parameter type-id='type-id-114'/>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-143'/>
      <parameter type-id='type-id-179'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-271'>
      <parameter type-id='type-id-114'/>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-143'/>
      <parameter type-id='type-id-338'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-273'>
      <parameter type-id='type-id-114'/>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-338'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-275'>
      <parameter type-id='type-id-114'/>
      <parameter type-id='type-id-332'/>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-277'>
      <parameter type-id='type-id-324'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-322'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-279'>
      <parameter type-id='type-id-324'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-322'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-281'>
      <parameter type-id='type-id-330'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-331'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-283'>
      <parameter type-id='type-id-332'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-285'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-119'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-291'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-338'/>
      <return type-id='type-id-192'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-292'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-294'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-35'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-296'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-52'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-298'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-2'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-308'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-300'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-52'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-302'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-56'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-304'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-56'/>
      <parameter type-id='type-id-52'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-56'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-306'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-56'/>
      <parameter type-id='type-id-56'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-310'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-23'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-312'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-55'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-314'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-55'/>
      <parameter type-id='type-id-52'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-316'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-55'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-318'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-56'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-56'/>
      <return type-id='type-id-56'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-352'>
      <return type-id='type-id-26'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-346'>
      <parameter type-id='type-id-139'/>
      <return type-id='type-id-30'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-348'>
      <parameter type-id='type-id-167'/>
      <return type-id='type-id-30'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-350'>
      <parameter type-id='type-id-175'/>
      <return type-id='type-id-30'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-354'>
      <parameter type-id='type-id-117'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-355'>
      <parameter type-id='type-id-55'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-357'>
      <parameter type-id='type-id-187'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-359'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-35'/>
      <parameter type-id='type-id-52'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-52'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-186'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-361'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-169'/>
      <parameter type-id='type-id-52'/>
      <parameter type-id='type-id-52'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-56'/>
      <parameter type-id='type-id-321'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-363'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-55'/>
      <parameter type-id='type-id-52'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-56'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-365'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-56'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-367'>
      <parameter type-id='type-id-187'/>
      <parameter type-id='type-id-56'/>
      <parameter type-id='type-id-35'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-369'>
      <parameter type-id='type-id-189'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-371'>
      <parameter type-id='type-id-192'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-373'>
      <parameter type-id='type-id-56'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-375'>
      <parameter type-id='type-id-114'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-377'>
      <parameter type-id='type-id-324'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-379'>
      <parameter type-id='type-id-328'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-381'>
      <parameter type-id='type-id-332'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-383'>
      <parameter type-id='type-id-115'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-385'>
      <parameter type-id='type-id-336'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-387'>
      <parameter type-id='type-id-338'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-389'>
      <parameter type-id='type-id-21'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-391'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-35'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-392'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-18'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-393'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-106'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-18'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-394'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-395'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-396'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-21'/>
    </function-type>
  </abi-instr>
</abi-corpus>
