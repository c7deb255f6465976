<abi-corpus version='2.1' architecture='elf-amd-x86_64'>
  <elf-variable-symbols>
    <elf-symbol name='type_of_tc_check' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_compile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_get_device' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_get_function' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_num_threads' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_context_set_num_threads' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_device_parse' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_emit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_error_code' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_error_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_error_message' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_error_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_call' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_call_with' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_get_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_get_layout' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_get_param' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_get_size_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_get_stage' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_infer_sizes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_workspace_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_model_describe' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_model_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_model_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_get_function' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_get_function_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_get_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_get_source' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_get_variant' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_load_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_module_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_program_from_model' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_program_parse' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_program_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tensor_copy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tensor_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tensor_dltensor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tensor_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_text_data' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_text_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_text_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tuner_ask' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tuner_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tuner_get_progress' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tuner_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tuner_tell' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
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
    <class-decl name='DLTensor' size-in-bits='384' is-struct='yes' naming-typedef-id='type-id-19' visibility='default' id='type-id-20'>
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
        <var-decl name='shape' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='strides' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='byte_offset' type-id='type-id-23' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_call_options' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-24'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='num_threads' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='workspace' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='workspace_bytes' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='stage_seconds' type-id='type-id-26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='should_stop' type-id='type-id-27' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user_data' type-id='type-id-21' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_compile_options' size-in-bits='1088' is-struct='yes' visibility='default' id='type-id-28'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='targets' type-id='type-id-29' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='num_targets' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='constants' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='num_constants' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='schedule' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='trace' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='trace_name' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='records_path' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='unchecked' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='profile' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='sources' type-id='type-id-29' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='num_sources' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='symbol_prefix' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='on_note' type-id='type-id-32' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='user_data' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='should_stop' type-id='type-id-27' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_constant' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-33'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='type-id-34' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_context_options' size-in-bits='576' is-struct='yes' visibility='default' id='type-id-35'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='num_threads' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_retained_bytes' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cache_dir' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user_data' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='allocate' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='deallocate' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='parallel_for' type-id='type-id-38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='should_stop' type-id='type-id-27' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_definition' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-39'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='type-id-31' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_device_info' size-in-bits='640' is-struct='yes' visibility='default' id='type-id-40'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='kind' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='driver' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='features' type-id='type-id-31' visibility='default'/>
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
    <class-decl name='tc_function_info' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-41'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='num_params' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='num_sizes' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='num_stages' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='result' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='is_profiled' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='result_type' type-id='type-id-31' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_load_options' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-42'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='mode' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='never_map' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_model_dim' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-43'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='extent' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_model_example' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-44'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dtype' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='rank' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape' type-id='type-id-45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='data' type-id='type-id-21' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_model_options' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-46'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dims' type-id='type-id-47' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='num_dims' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='examples' type-id='type-id-48' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='num_examples' type-id='type-id-25' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_module_info' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-49'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='format_version' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='num_functions' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='num_variants' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='variant' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='device' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='device_reason' type-id='type-id-31' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_param_info' size-in-bits='2368' is-struct='yes' visibility='default' id='type-id-50'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-31' visibility='default'/>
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
        <var-decl name='type' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='shape' type-id='type-id-8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_parse_options' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-51'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='file_name' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='first_line' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='definitions' type-id='type-id-52' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='num_definitions' type-id='type-id-25' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_size' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-53'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_stage_info' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-54'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flops' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bytes' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_trial_info' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-55'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='time_limit' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_tune_options' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-56'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='function' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sizes' type-id='type-id-57' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='num_sizes' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='device' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='num_threads' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='seconds' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_tune_progress' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-58'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='trials' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='failures' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='earlier_trials' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='elapsed_seconds' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='rules_seconds' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='best_seconds' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_value' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-59'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tag' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='type-id-60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='as' type-id='type-id-61' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_variant_info' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-62'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='target' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='architecture' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='features' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='device_type' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='code_bytes' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='constant_bytes' type-id='type-id-25' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='DLDataType' type-id='type-id-13' id='type-id-12'/>
    <typedef-decl name='DLDevice' type-id='type-id-17' id='type-id-16'/>
    <typedef-decl name='DLDeviceType' type-id='type-id-4' id='type-id-3'/>
    <typedef-decl name='DLTensor' type-id='type-id-20' id='type-id-19'/>
    <typedef-decl name='__int32_t' type-id='type-id-6' id='type-id-63'/>
    <typedef-decl name='__int64_t' type-id='type-id-11' id='type-id-64'/>
    <typedef-decl name='__uint16_t' type-id='type-id-65' id='type-id-66'/>
    <typedef-decl name='__uint32_t' type-id='type-id-67' id='type-id-68'/>
    <typedef-decl name='__uint64_t' type-id='type-id-9' id='type-id-69'/>
    <typedef-decl name='__uint8_t' type-id='type-id-70' id='type-id-71'/>
    <typedef-decl name='int32_t' type-id='type-id-63' id='type-id-18'/>
    <typedef-decl name='int64_t' type-id='type-id-64' id='type-id-7'/>
    <typedef-decl name='size_t' type-id='type-id-9' id='type-id-25'/>
    <typedef-decl name='tc_call_options' type-id='type-id-24' id='type-id-72'/>
    <typedef-decl name='tc_compile_options' type-id='type-id-28' id='type-id-73'/>
    <typedef-decl name='tc_constant' type-id='type-id-33' id='type-id-74'/>
    <typedef-decl name='tc_context' type-id='type-id-75' id='type-id-76'/>
    <typedef-decl name='tc_context_options' type-id='type-id-35' id='type-id-77'/>
    <typedef-decl name='tc_definition' type-id='type-id-39' id='type-id-78'/>
    <typedef-decl name='tc_device_info' type-id='type-id-40' id='type-id-79'/>
    <typedef-decl name='tc_error' type-id='type-id-80' id='type-id-81'/>
    <typedef-decl name='tc_function' type-id='type-id-82' id='type-id-83'/>
    <typedef-decl name='tc_function_info' type-id='type-id-41' id='type-id-84'/>
    <typedef-decl name='tc_load_options' type-id='type-id-42' id='type-id-85'/>
    <typedef-decl name='tc_model' type-id='type-id-86' id='type-id-87'/>
    <typedef-decl name='tc_model_dim' type-id='type-id-43' id='type-id-88'/>
    <typedef-decl name='tc_model_example' type-id='type-id-44' id='type-id-89'/>
    <typedef-decl name='tc_model_options' type-id='type-id-46' id='type-id-90'/>
    <typedef-decl name='tc_module' type-id='type-id-91' id='type-id-92'/>
    <typedef-decl name='tc_module_info' type-id='type-id-49' id='type-id-93'/>
    <typedef-decl name='tc_param_info' type-id='type-id-50' id='type-id-94'/>
    <typedef-decl name='tc_parse_options' type-id='type-id-51' id='type-id-95'/>
    <typedef-decl name='tc_program' type-id='type-id-96' id='type-id-97'/>
    <typedef-decl name='tc_should_stop' type-id='type-id-98' id='type-id-27'/>
    <typedef-decl name='tc_size' type-id='type-id-53' id='type-id-99'/>
    <typedef-decl name='tc_stage_info' type-id='type-id-54' id='type-id-100'/>
    <typedef-decl name='tc_task' type-id='type-id-101' id='type-id-102'/>
    <typedef-decl name='tc_tensor' type-id='type-id-103' id='type-id-104'/>
    <typedef-decl name='tc_text' type-id='type-id-105' id='type-id-106'/>
    <typedef-decl name='tc_trial_info' type-id='type-id-55' id='type-id-107'/>
    <typedef-decl name='tc_tune_options' type-id='type-id-56' id='type-id-108'/>
    <typedef-decl name='tc_tune_progress' type-id='type-id-58' id='type-id-109'/>
    <typedef-decl name='tc_tuner' type-id='type-id-110' id='type-id-111'/>
    <typedef-decl name='tc_value' type-id='type-id-59' id='type-id-112'/>
    <typedef-decl name='tc_variant_info' type-id='type-id-62' id='type-id-113'/>
    <typedef-decl name='uint16_t' type-id='type-id-66' id='type-id-15'/>
    <typedef-decl name='uint32_t' type-id='type-id-68' id='type-id-60'/>
    <typedef-decl name='uint64_t' type-id='type-id-69' id='type-id-23'/>
    <typedef-decl name='uint8_t' type-id='type-id-71' id='type-id-14'/>
    <union-decl name='__anonymous_union__' size-in-bits='64' is-anonymous='yes' visibility='default' id='type-id-61'>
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
        <var-decl name='string' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='pointer' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='function' type-id='type-id-114' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='dltensor' type-id='type-id-34' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='tensor' type-id='type-id-115' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='type-id-5'/>
    <type-decl name='unsigned char' size-in-bits='8' id='type-id-70'/>
    <type-decl name='unsigned int' size-in-bits='32' id='type-id-67'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-9'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='type-id-65'/>
    <pointer-type-def type-id='type-id-16' size-in-bits='64' id='type-id-116'/>
    <qualified-type-def type-id='type-id-19' const='yes' id='type-id-117'/>
    <pointer-type-def type-id='type-id-117' size-in-bits='64' id='type-id-34'/>
    <pointer-type-def type-id='type-id-118' size-in-bits='64' id='type-id-119'/>
    <qualified-type-def type-id='type-id-1' const='yes' id='type-id-120'/>
    <pointer-type-def type-id='type-id-120' size-in-bits='64' id='type-id-31'/>
    <pointer-type-def type-id='type-id-121' size-in-bits='64' id='type-id-122'/>
    <pointer-type-def type-id='type-id-123' size-in-bits='64' id='type-id-124'/>
    <qualified-type-def type-id='type-id-31' const='yes' id='type-id-125'/>
    <pointer-type-def type-id='type-id-125' size-in-bits='64' id='type-id-29'/>
    <pointer-type-def type-id='type-id-31' size-in-bits='64' id='type-id-126'/>
    <qualified-type-def type-id='type-id-7' const='yes' id='type-id-127'/>
    <pointer-type-def type-id='type-id-127' size-in-bits='64' id='type-id-45'/>
    <qualified-type-def type-id='type-id-72' const='yes' id='type-id-128'/>
    <pointer-type-def type-id='type-id-128' size-in-bits='64' id='type-id-129'/>
    <qualified-type-def type-id='type-id-73' const='yes' id='type-id-130'/>
    <pointer-type-def type-id='type-id-130' size-in-bits='64' id='type-id-131'/>
    <qualified-type-def type-id='type-id-74' const='yes' id='type-id-132'/>
    <pointer-type-def type-id='type-id-132' size-in-bits='64' id='type-id-30'/>
    <qualified-type-def type-id='type-id-76' const='yes' id='type-id-133'/>
    <pointer-type-def type-id='type-id-133' size-in-bits='64' id='type-id-134'/>
    <qualified-type-def type-id='type-id-77' const='yes' id='type-id-135'/>
    <pointer-type-def type-id='type-id-135' size-in-bits='64' id='type-id-136'/>
    <qualified-type-def type-id='type-id-78' const='yes' id='type-id-137'/>
    <pointer-type-def type-id='type-id-137' size-in-bits='64' id='type-id-52'/>
    <qualified-type-def type-id='type-id-81' const='yes' id='type-id-138'/>
    <pointer-type-def type-id='type-id-138' size-in-bits='64' id='type-id-139'/>
    <qualified-type-def type-id='type-id-83' const='yes' id='type-id-140'/>
    <pointer-type-def type-id='type-id-140' size-in-bits='64' id='type-id-141'/>
    <qualified-type-def type-id='type-id-85' const='yes' id='type-id-142'/>
    <pointer-type-def type-id='type-id-142' size-in-bits='64' id='type-id-143'/>
    <qualified-type-def type-id='type-id-87' const='yes' id='type-id-144'/>
    <pointer-type-def type-id='type-id-144' size-in-bits='64' id='type-id-145'/>
    <qualified-type-def type-id='type-id-88' const='yes' id='type-id-146'/>
    <pointer-type-def type-id='type-id-146' size-in-bits='64' id='type-id-47'/>
    <qualified-type-def type-id='type-id-89' const='yes' id='type-id-147'/>
    <pointer-type-def type-id='type-id-147' size-in-bits='64' id='type-id-48'/>
    <qualified-type-def type-id='type-id-90' const='yes' id='type-id-148'/>
    <pointer-type-def type-id='type-id-148' size-in-bits='64' id='type-id-149'/>
    <qualified-type-def type-id='type-id-92' const='yes' id='type-id-150'/>
    <pointer-type-def type-id='type-id-150' size-in-bits='64' id='type-id-151'/>
    <qualified-type-def type-id='type-id-95' const='yes' id='type-id-152'/>
    <pointer-type-def type-id='type-id-152' size-in-bits='64' id='type-id-153'/>
    <qualified-type-def type-id='type-id-97' const='yes' id='type-id-154'/>
    <pointer-type-def type-id='type-id-154' size-in-bits='64' id='type-id-155'/>
    <qualified-type-def type-id='type-id-99' const='yes' id='type-id-156'/>
    <pointer-type-def type-id='type-id-156' size-in-bits='64' id='type-id-57'/>
    <qualified-type-def type-id='type-id-104' const='yes' id='type-id-157'/>
    <pointer-type-def type-id='type-id-157' size-in-bits='64' id='type-id-158'/>
    <qualified-type-def type-id='type-id-106' const='yes' id='type-id-159'/>
    <pointer-type-def type-id='type-id-159' size-in-bits='64' id='type-id-160'/>
    <qualified-type-def type-id='type-id-108' const='yes' id='type-id-161'/>
    <pointer-type-def type-id='type-id-161' size-in-bits='64' id='type-id-162'/>
    <qualified-type-def type-id='type-id-112' const='yes' id='type-id-163'/>
    <pointer-type-def type-id='type-id-163' size-in-bits='64' id='type-id-164'/>
    <pointer-type-def type-id='type-id-2' size-in-bits='64' id='type-id-26'/>
    <pointer-type-def type-id='type-id-18' size-in-bits='64' id='type-id-165'/>
    <pointer-type-def type-id='type-id-7' size-in-bits='64' id='type-id-22'/>
    <pointer-type-def type-id='type-id-25' size-in-bits='64' id='type-id-166'/>
    <pointer-type-def type-id='type-id-76' size-in-bits='64' id='type-id-167'/>
    <pointer-type-def type-id='type-id-167' size-in-bits='64' id='type-id-168'/>
    <pointer-type-def type-id='type-id-79' size-in-bits='64' id='type-id-169'/>
    <pointer-type-def type-id='type-id-81' size-in-bits='64' id='type-id-170'/>
    <pointer-type-def type-id='type-id-171' size-in-bits='64' id='type-id-172'/>
    <pointer-type-def type-id='type-id-173' size-in-bits='64' id='type-id-174'/>
    <pointer-type-def type-id='type-id-175' size-in-bits='64' id='type-id-176'/>
    <pointer-type-def type-id='type-id-177' size-in-bits='64' id='type-id-178'/>
    <pointer-type-def type-id='type-id-179' size-in-bits='64' id='type-id-180'/>
    <pointer-type-def type-id='type-id-181' size-in-bits='64' id='type-id-182'/>
    <pointer-type-def type-id='type-id-183' size-in-bits='64' id='type-id-184'/>
    <pointer-type-def type-id='type-id-185' size-in-bits='64' id='type-id-186'/>
    <pointer-type-def type-id='type-id-187' size-in-bits='64' id='type-id-188'/>
    <pointer-type-def type-id='type-id-189' size-in-bits='64' id='type-id-190'/>
    <pointer-type-def type-id='type-id-191' size-in-bits='64' id='type-id-192'/>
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
    <pointer-type-def type-id='type-id-83' size-in-bits='64' id='type-id-114'/>
    <pointer-type-def type-id='type-id-114' size-in-bits='64' id='type-id-241'/>
    <pointer-type-def type-id='type-id-84' size-in-bits='64' id='type-id-242'/>
    <pointer-type-def type-id='type-id-87' size-in-bits='64' id='type-id-243'/>
    <pointer-type-def type-id='type-id-243' size-in-bits='64' id='type-id-244'/>
    <pointer-type-def type-id='type-id-92' size-in-bits='64' id='type-id-245'/>
    <pointer-type-def type-id='type-id-245' size-in-bits='64' id='type-id-246'/>
    <pointer-type-def type-id='type-id-93' size-in-bits='64' id='type-id-247'/>
    <pointer-type-def type-id='type-id-94' size-in-bits='64' id='type-id-248'/>
    <pointer-type-def type-id='type-id-97' size-in-bits='64' id='type-id-249'/>
    <pointer-type-def type-id='type-id-249' size-in-bits='64' id='type-id-250'/>
    <pointer-type-def type-id='type-id-100' size-in-bits='64' id='type-id-251'/>
    <pointer-type-def type-id='type-id-104' size-in-bits='64' id='type-id-115'/>
    <pointer-type-def type-id='type-id-115' size-in-bits='64' id='type-id-252'/>
    <pointer-type-def type-id='type-id-106' size-in-bits='64' id='type-id-253'/>
    <pointer-type-def type-id='type-id-253' size-in-bits='64' id='type-id-254'/>
    <pointer-type-def type-id='type-id-107' size-in-bits='64' id='type-id-255'/>
    <pointer-type-def type-id='type-id-109' size-in-bits='64' id='type-id-256'/>
    <pointer-type-def type-id='type-id-111' size-in-bits='64' id='type-id-257'/>
    <pointer-type-def type-id='type-id-257' size-in-bits='64' id='type-id-258'/>
    <pointer-type-def type-id='type-id-112' size-in-bits='64' id='type-id-259'/>
    <pointer-type-def type-id='type-id-113' size-in-bits='64' id='type-id-260'/>
    <pointer-type-def type-id='type-id-261' size-in-bits='64' id='type-id-262'/>
    <pointer-type-def type-id='type-id-263' size-in-bits='64' id='type-id-98'/>
    <pointer-type-def type-id='type-id-264' size-in-bits='64' id='type-id-265'/>
    <pointer-type-def type-id='type-id-266' size-in-bits='64' id='type-id-267'/>
    <pointer-type-def type-id='type-id-268' size-in-bits='64' id='type-id-269'/>
    <pointer-type-def type-id='type-id-270' size-in-bits='64' id='type-id-271'/>
    <pointer-type-def type-id='type-id-272' size-in-bits='64' id='type-id-273'/>
    <pointer-type-def type-id='type-id-274' size-in-bits='64' id='type-id-275'/>
    <pointer-type-def type-id='type-id-276' size-in-bits='64' id='type-id-277'/>
    <pointer-type-def type-id='type-id-278' size-in-bits='64' id='type-id-279'/>
    <pointer-type-def type-id='type-id-280' size-in-bits='64' id='type-id-281'/>
    <pointer-type-def type-id='type-id-282' size-in-bits='64' id='type-id-283'/>
    <pointer-type-def type-id='type-id-284' size-in-bits='64' id='type-id-285'/>
    <pointer-type-def type-id='type-id-286' size-in-bits='64' id='type-id-287'/>
    <pointer-type-def type-id='type-id-288' size-in-bits='64' id='type-id-32'/>
    <pointer-type-def type-id='type-id-289' size-in-bits='64' id='type-id-101'/>
    <pointer-type-def type-id='type-id-290' size-in-bits='64' id='type-id-38'/>
    <pointer-type-def type-id='type-id-291' size-in-bits='64' id='type-id-37'/>
    <pointer-type-def type-id='type-id-292' size-in-bits='64' id='type-id-21'/>
    <pointer-type-def type-id='type-id-293' size-in-bits='64' id='type-id-36'/>
    <class-decl name='tc_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-75'/>
    <class-decl name='tc_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-80'/>
    <class-decl name='tc_function' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-82'/>
    <class-decl name='tc_model' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-86'/>
    <class-decl name='tc_module' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-91'/>
    <class-decl name='tc_program' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-96'/>
    <class-decl name='tc_tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-103'/>
    <class-decl name='tc_text' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-105'/>
    <class-decl name='tc_tuner' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-110'/>
    <type-decl name='void' id='type-id-292'/>
    <var-decl name='type_of_tc_check' type-id='type-id-214' mangled-name='type_of_tc_check' visibility='default' elf-symbol-id='type_of_tc_check'/>
    <var-decl name='type_of_tc_compile' type-id='type-id-212' mangled-name='type_of_tc_compile' visibility='default' elf-symbol-id='type_of_tc_compile'/>
    <var-decl name='type_of_tc_context_create' type-id='type-id-178' mangled-name='type_of_tc_context_create' visibility='default' elf-symbol-id='type_of_tc_context_create'/>
    <var-decl name='type_of_tc_context_get_device' type-id='type-id-218' mangled-name='type_of_tc_context_get_device' visibility='default' elf-symbol-id='type_of_tc_context_get_device'/>
    <var-decl name='type_of_tc_context_get_function' type-id='type-id-206' mangled-name='type_of_tc_context_get_function' visibility='default' elf-symbol-id='type_of_tc_context_get_function'/>
    <var-decl name='type_of_tc_context_num_threads' type-id='type-id-265' mangled-name='type_of_tc_context_num_threads' visibility='default' elf-symbol-id='type_of_tc_context_num_threads'/>
    <var-decl name='type_of_tc_context_release' type-id='type-id-269' mangled-name='type_of_tc_context_release' visibility='default' elf-symbol-id='type_of_tc_context_release'/>
    <var-decl name='type_of_tc_context_retain' type-id='type-id-269' mangled-name='type_of_tc_context_retain' visibility='default' elf-symbol-id='type_of_tc_context_retain'/>
    <var-decl name='type_of_tc_context_set_num_threads' type-id='type-id-220' mangled-name='type_of_tc_context_set_num_threads' visibility='default' elf-symbol-id='type_of_tc_context_set_num_threads'/>
    <var-decl name='type_of_tc_device_parse' type-id='type-id-172' mangled-name='type_of_tc_device_parse' visibility='default' elf-symbol-id='type_of_tc_device_parse'/>
    <var-decl name='type_of_tc_emit' type-id='type-id-208' mangled-name='type_of_tc_emit' visibility='default' elf-symbol-id='type_of_tc_emit'/>
    <var-decl name='type_of_tc_error_code' type-id='type-id-262' mangled-name='type_of_tc_error_code' visibility='default' elf-symbol-id='type_of_tc_error_code'/>
    <var-decl name='type_of_tc_error_create' type-id='type-id-240' mangled-name='type_of_tc_error_create' visibility='default' elf-symbol-id='type_of_tc_error_create'/>
    <var-decl name='type_of_tc_error_message' type-id='type-id-122' mangled-name='type_of_tc_error_message' visibility='default' elf-symbol-id='type_of_tc_error_message'/>
    <var-decl name='type_of_tc_error_release' type-id='type-id-271' mangled-name='type_of_tc_error_release' visibility='default' elf-symbol-id='type_of_tc_error_release'/>
    <var-decl name='type_of_tc_function_call' type-id='type-id-228' mangled-name='type_of_tc_function_call' visibility='default' elf-symbol-id='type_of_tc_function_call'/>
    <var-decl name='type_of_tc_function_call_with' type-id='type-id-226' mangled-name='type_of_tc_function_call_with' visibility='default' elf-symbol-id='type_of_tc_function_call_with'/>
    <var-decl name='type_of_tc_function_get_info' type-id='type-id-182' mangled-name='type_of_tc_function_get_info' visibility='default' elf-symbol-id='type_of_tc_function_get_info'/>
    <var-decl name='type_of_tc_function_get_layout' type-id='type-id-188' mangled-name='type_of_tc_function_get_layout' visibility='default' elf-symbol-id='type_of_tc_function_get_layout'/>
    <var-decl name='type_of_tc_function_get_param' type-id='type-id-190' mangled-name='type_of_tc_function_get_param' visibility='default' elf-symbol-id='type_of_tc_function_get_param'/>
    <var-decl name='type_of_tc_function_get_size_name' type-id='type-id-184' mangled-name='type_of_tc_function_get_size_name' visibility='default' elf-symbol-id='type_of_tc_function_get_size_name'/>
    <var-decl name='type_of_tc_function_get_stage' type-id='type-id-186' mangled-name='type_of_tc_function_get_stage' visibility='default' elf-symbol-id='type_of_tc_function_get_stage'/>
    <var-decl name='type_of_tc_function_infer_sizes' type-id='type-id-180' mangled-name='type_of_tc_function_infer_sizes' visibility='default' elf-symbol-id='type_of_tc_function_infer_sizes'/>
    <var-decl name='type_of_tc_function_release' type-id='type-id-273' mangled-name='type_of_tc_function_release' visibility='default' elf-symbol-id='type_of_tc_function_release'/>
    <var-decl name='type_of_tc_function_workspace_size' type-id='type-id-224' mangled-name='type_of_tc_function_workspace_size' visibility='default' elf-symbol-id='type_of_tc_function_workspace_size'/>
    <var-decl name='type_of_tc_model_describe' type-id='type-id-194' mangled-name='type_of_tc_model_describe' visibility='default' elf-symbol-id='type_of_tc_model_describe'/>
    <var-decl name='type_of_tc_model_load' type-id='type-id-174' mangled-name='type_of_tc_model_load' visibility='default' elf-symbol-id='type_of_tc_model_load'/>
    <var-decl name='type_of_tc_model_release' type-id='type-id-275' mangled-name='type_of_tc_model_release' visibility='default' elf-symbol-id='type_of_tc_model_release'/>
    <var-decl name='type_of_tc_module_get_function' type-id='type-id-230' mangled-name='type_of_tc_module_get_function' visibility='default' elf-symbol-id='type_of_tc_module_get_function'/>
    <var-decl name='type_of_tc_module_get_function_at' type-id='type-id-232' mangled-name='type_of_tc_module_get_function_at' visibility='default' elf-symbol-id='type_of_tc_module_get_function_at'/>
    <var-decl name='type_of_tc_module_get_info' type-id='type-id-198' mangled-name='type_of_tc_module_get_info' visibility='default' elf-symbol-id='type_of_tc_module_get_info'/>
    <var-decl name='type_of_tc_module_get_source' type-id='type-id-196' mangled-name='type_of_tc_module_get_source' visibility='default' elf-symbol-id='type_of_tc_module_get_source'/>
    <var-decl name='type_of_tc_module_get_variant' type-id='type-id-200' mangled-name='type_of_tc_module_get_variant' visibility='default' elf-symbol-id='type_of_tc_module_get_variant'/>
    <var-decl name='type_of_tc_module_load' type-id='type-id-204' mangled-name='type_of_tc_module_load' visibility='default' elf-symbol-id='type_of_tc_module_load'/>
    <var-decl name='type_of_tc_module_load_bytes' type-id='type-id-222' mangled-name='type_of_tc_module_load_bytes' visibility='default' elf-symbol-id='type_of_tc_module_load_bytes'/>
    <var-decl name='type_of_tc_module_release' type-id='type-id-277' mangled-name='type_of_tc_module_release' visibility='default' elf-symbol-id='type_of_tc_module_release'/>
    <var-decl name='type_of_tc_program_from_model' type-id='type-id-192' mangled-name='type_of_tc_program_from_model' visibility='default' elf-symbol-id='type_of_tc_program_from_model'/>
    <var-decl name='type_of_tc_program_parse' type-id='type-id-176' mangled-name='type_of_tc_program_parse' visibility='default' elf-symbol-id='type_of_tc_program_parse'/>
    <var-decl name='type_of_tc_program_release' type-id='type-id-279' mangled-name='type_of_tc_program_release' visibility='default' elf-symbol-id='type_of_tc_program_release'/>
    <var-decl name='type_of_tc_tensor_copy' type-id='type-id-202' mangled-name='type_of_tc_tensor_copy' visibility='default' elf-symbol-id='type_of_tc_tensor_copy'/>
    <var-decl name='type_of_tc_tensor_create' type-id='type-id-216' mangled-name='type_of_tc_tensor_create' visibility='default' elf-symbol-id='type_of_tc_tensor_create'/>
    <var-decl name='type_of_tc_tensor_dltensor' type-id='type-id-119' mangled-name='type_of_tc_tensor_dltensor' visibility='default' elf-symbol-id='type_of_tc_tensor_dltensor'/>
    <var-decl name='type_of_tc_tensor_release' type-id='type-id-281' mangled-name='type_of_tc_tensor_release' visibility='default' elf-symbol-id='type_of_tc_tensor_release'/>
    <var-decl name='type_of_tc_text_data' type-id='type-id-124' mangled-name='type_of_tc_text_data' visibility='default' elf-symbol-id='type_of_tc_text_data'/>
    <var-decl name='type_of_tc_text_release' type-id='type-id-283' mangled-name='type_of_tc_text_release' visibility='default' elf-symbol-id='type_of_tc_text_release'/>
    <var-decl name='type_of_tc_text_size' type-id='type-id-267' mangled-name='type_of_tc_text_size' visibility='default' elf-symbol-id='type_of_tc_text_size'/>
    <var-decl name='type_of_tc_tuner_ask' type-id='type-id-234' mangled-name='type_of_tc_tuner_ask' visibility='default' elf-symbol-id='type_of_tc_tuner_ask'/>
    <var-decl name='type_of_tc_tuner_create' type-id='type-id-210' mangled-name='type_of_tc_tuner_create' visibility='default' elf-symbol-id='type_of_tc_tuner_create'/>
    <var-decl name='type_of_tc_tuner_get_progress' type-id='type-id-236' mangled-name='type_of_tc_tuner_get_progress' visibility='default' elf-symbol-id='type_of_tc_tuner_get_progress'/>
    <var-decl name='type_of_tc_tuner_release' type-id='type-id-285' mangled-name='type_of_tc_tuner_release' visibility='default' elf-symbol-id='type_of_tc_tuner_release'/>
    <var-decl name='type_of_tc_tuner_tell' type-id='type-id-238' mangled-name='type_of_tc_tuner_tell' visibility='default' elf-symbol-id='type_of_tc_tuner_tell'/>
    <var-decl name='type_of_tc_value_release' type-id='type-id-287' mangled-name='type_of_tc_value_release' visibility='default' elf-symbol-id='type_of_tc_value_release'/>
    <function-type size-in-bits='64' id='type-id-118'>
      <parameter type-id='type-id-158'/>
      <return type-id='type-id-34'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-121'>
      <parameter type-id='type-id-139'/>
      <return type-id='type-id-31'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-123'>
      <parameter type-id='type-id-160'/>
      <return type-id='type-id-31'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-264'>
      <parameter type-id='type-id-134'/>
      <return type-id='type-id-7'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-261'>
      <parameter type-id='type-id-139'/>
      <return type-id='type-id-18'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-263'>
      <parameter type-id='type-id-21'/>
      <return type-id='type-id-18'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-171'>
      <parameter type-id='type-id-31'/>
      <parameter type-id='type-id-116'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-173'>
      <parameter type-id='type-id-31'/>
      <parameter type-id='type-id-244'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-175'>
      <parameter type-id='type-id-31'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-153'/>
      <parameter type-id='type-id-250'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-177'>
      <parameter type-id='type-id-136'/>
      <parameter type-id='type-id-168'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-179'>
      <parameter type-id='type-id-141'/>
      <parameter type-id='type-id-164'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-22'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-181'>
      <parameter type-id='type-id-141'/>
      <parameter type-id='type-id-242'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-183'>
      <parameter type-id='type-id-141'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-126'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-185'>
      <parameter type-id='type-id-141'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-45'/>
      <parameter type-id='type-id-251'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-187'>
      <parameter type-id='type-id-141'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-22'/>
      <parameter type-id='type-id-22'/>
      <parameter type-id='type-id-22'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-189'>
      <parameter type-id='type-id-141'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-248'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-191'>
      <parameter type-id='type-id-145'/>
      <parameter type-id='type-id-149'/>
      <parameter type-id='type-id-250'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-193'>
      <parameter type-id='type-id-145'/>
      <parameter type-id='type-id-254'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-195'>
      <parameter type-id='type-id-151'/>
      <parameter type-id='type-id-31'/>
      <parameter type-id='type-id-126'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-197'>
      <parameter type-id='type-id-151'/>
      <parameter type-id='type-id-247'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-199'>
      <parameter type-id='type-id-151'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-260'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-239'>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-31'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-215'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-12'/>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-45'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-252'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-217'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-169'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-201'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-34'/>
      <parameter type-id='type-id-34'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-203'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-31'/>
      <parameter type-id='type-id-143'/>
      <parameter type-id='type-id-246'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-205'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-31'/>
      <parameter type-id='type-id-241'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-207'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-155'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-31'/>
      <parameter type-id='type-id-254'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-209'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-155'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-162'/>
      <parameter type-id='type-id-258'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-211'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-155'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-246'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-219'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-213'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-245'/>
      <parameter type-id='type-id-155'/>
      <parameter type-id='type-id-131'/>
      <parameter type-id='type-id-31'/>
      <parameter type-id='type-id-164'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-165'/>
      <parameter type-id='type-id-254'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-221'>
      <parameter type-id='type-id-167'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-143'/>
      <parameter type-id='type-id-246'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-223'>
      <parameter type-id='type-id-114'/>
      <parameter type-id='type-id-164'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-129'/>
      <parameter type-id='type-id-166'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-225'>
      <parameter type-id='type-id-114'/>
      <parameter type-id='type-id-164'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-129'/>
      <parameter type-id='type-id-259'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-227'>
      <parameter type-id='type-id-114'/>
      <parameter type-id='type-id-164'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-259'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-229'>
      <parameter type-id='type-id-245'/>
      <parameter type-id='type-id-31'/>
      <parameter type-id='type-id-241'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-231'>
      <parameter type-id='type-id-245'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-241'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-237'>
      <parameter type-id='type-id-257'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-31'/>
      <parameter type-id='type-id-25'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-233'>
      <parameter type-id='type-id-257'/>
      <parameter type-id='type-id-255'/>
      <parameter type-id='type-id-254'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-235'>
      <parameter type-id='type-id-257'/>
      <parameter type-id='type-id-256'/>
      <return type-id='type-id-170'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-266'>
      <parameter type-id='type-id-160'/>
      <return type-id='type-id-25'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-268'>
      <parameter type-id='type-id-167'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-270'>
      <parameter type-id='type-id-170'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-272'>
      <parameter type-id='type-id-114'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-274'>
      <parameter type-id='type-id-243'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-276'>
      <parameter type-id='type-id-245'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-278'>
      <parameter type-id='type-id-249'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-280'>
      <parameter type-id='type-id-115'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-282'>
      <parameter type-id='type-id-253'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-284'>
      <parameter type-id='type-id-257'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-286'>
      <parameter type-id='type-id-259'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-288'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-31'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-289'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-18'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-290'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-102'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-18'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-291'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-25'/>
      <return type-id='type-id-292'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-293'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-25'/>
      <parameter type-id='type-id-25'/>
      <return type-id='type-id-21'/>
    </function-type>
  </abi-instr>
</abi-corpus>
