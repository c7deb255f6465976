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
    <elf-symbol name='type_of_tc_model_describe' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_model_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_model_load_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_model_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_model_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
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
    <elf-symbol name='type_of_tc_program_from_model' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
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
    <elf-symbol name='type_of_tc_schedule_add_unit_loop' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_annotate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_apply' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_bind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_blockize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_cache_accumulator' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_cache_inplace' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_cache_read' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_cache_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_compute_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_compute_inline' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_copy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_decompose_padding' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_decompose_reduction' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_double_buffer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_fuse' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_get_block' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_get_child_blocks' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_get_child_loops' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_get_consumers' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_get_extent' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_get_loops' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_get_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_get_output_blocks' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_get_producers' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_get_program' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_get_sblock' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_get_trace' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_lift_blocks' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_loop_partition' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_merge' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_pack' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_pad_einsum' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_parallel' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_precompute' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_prefetch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_read_ahead' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_reindex' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_reorder' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_replay' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_reverse_compute_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_reverse_compute_inline' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_rfactor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_rolling_buffer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_set_scope' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_specialize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_split' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_spread_prefetch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_storage_align' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_tensorize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_transform_block_layout' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_transform_layout' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_unannotate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_unroll' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_vectorize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_schedule_work_on' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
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
    <elf-symbol name='type_of_tc_tuner_ask' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tuner_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tuner_get_progress' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tuner_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tuner_retain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_tuner_tell' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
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
    <class-decl name='tc_call_options' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-29'>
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
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='should_stop' type-id='type-id-32' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user_data' type-id='type-id-21' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_compile_options' size-in-bits='1088' is-struct='yes' visibility='default' id='type-id-33'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='targets' type-id='type-id-34' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='num_targets' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='constants' type-id='type-id-35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='num_constants' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='schedule' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='trace' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='trace_name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='records_path' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='unchecked' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='profile' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='sources' type-id='type-id-34' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='num_sources' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='symbol_prefix' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='on_note' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='user_data' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='should_stop' type-id='type-id-32' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_constant' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-38'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='type-id-39' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_context_options' size-in-bits='576' is-struct='yes' visibility='default' id='type-id-40'>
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
        <var-decl name='cache_dir' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user_data' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='allocate' type-id='type-id-41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='deallocate' type-id='type-id-42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='parallel_for' type-id='type-id-43' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='should_stop' type-id='type-id-32' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_definition' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-44'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='type-id-36' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_device_info' size-in-bits='640' is-struct='yes' visibility='default' id='type-id-45'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='kind' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='driver' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='features' type-id='type-id-36' visibility='default'/>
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
    <class-decl name='tc_function_info' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-46'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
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
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='result_type' type-id='type-id-36' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_load_options' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-47'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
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
    <class-decl name='tc_model_dim' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-48'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='extent' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_model_example' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-49'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dtype' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='rank' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape' type-id='type-id-50' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='data' type-id='type-id-21' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_model_options' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-51'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dims' type-id='type-id-52' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='num_dims' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='examples' type-id='type-id-53' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='num_examples' type-id='type-id-30' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_module_info' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-54'>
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
        <var-decl name='device_reason' type-id='type-id-36' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_param_info' size-in-bits='2368' is-struct='yes' visibility='default' id='type-id-55'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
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
        <var-decl name='type' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='shape' type-id='type-id-8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_parse_options' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-56'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='file_name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='first_line' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='definitions' type-id='type-id-57' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='num_definitions' type-id='type-id-30' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_reducer' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-58'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='left' type-id='type-id-59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='right' type-id='type-id-59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='combined' type-id='type-id-59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='identity' type-id='type-id-59' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_schedule_arg' size-in-bits='384' is-struct='yes' visibility='default' id='type-id-60'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='keyword' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='integer' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='real' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='text' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='items' type-id='type-id-61' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_size' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-62'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_stage_info' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-63'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flops' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bytes' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_te_param' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-64'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tensor' type-id='type-id-65' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='var' type-id='type-id-66' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_trial_info' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-67'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='time_limit' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_tune_options' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-68'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='function' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sizes' type-id='type-id-69' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='num_sizes' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='device' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='num_threads' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='seconds' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_tune_progress' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-70'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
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
    <class-decl name='tc_value' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-71'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tag' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='type-id-26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='as' type-id='type-id-72' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_variant_info' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-73'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='target' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='architecture' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='features' type-id='type-id-36' visibility='default'/>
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
    <typedef-decl name='DLManagedTensorVersioned' type-id='type-id-19' id='type-id-74'/>
    <typedef-decl name='DLPackVersion' type-id='type-id-25' id='type-id-20'/>
    <typedef-decl name='DLTensor' type-id='type-id-27' id='type-id-24'/>
    <typedef-decl name='__int32_t' type-id='type-id-6' id='type-id-75'/>
    <typedef-decl name='__int64_t' type-id='type-id-11' id='type-id-76'/>
    <typedef-decl name='__uint16_t' type-id='type-id-77' id='type-id-78'/>
    <typedef-decl name='__uint32_t' type-id='type-id-79' id='type-id-80'/>
    <typedef-decl name='__uint64_t' type-id='type-id-9' id='type-id-81'/>
    <typedef-decl name='__uint8_t' type-id='type-id-82' id='type-id-83'/>
    <typedef-decl name='int32_t' type-id='type-id-75' id='type-id-18'/>
    <typedef-decl name='int64_t' type-id='type-id-76' id='type-id-7'/>
    <typedef-decl name='size_t' type-id='type-id-9' id='type-id-30'/>
    <typedef-decl name='tc_block' type-id='type-id-84' id='type-id-85'/>
    <typedef-decl name='tc_buffer' type-id='type-id-86' id='type-id-87'/>
    <typedef-decl name='tc_builder' type-id='type-id-88' id='type-id-89'/>
    <typedef-decl name='tc_call_options' type-id='type-id-29' id='type-id-90'/>
    <typedef-decl name='tc_callback' type-id='type-id-91' id='type-id-92'/>
    <typedef-decl name='tc_compile_options' type-id='type-id-33' id='type-id-93'/>
    <typedef-decl name='tc_constant' type-id='type-id-38' id='type-id-94'/>
    <typedef-decl name='tc_context' type-id='type-id-95' id='type-id-96'/>
    <typedef-decl name='tc_context_options' type-id='type-id-40' id='type-id-97'/>
    <typedef-decl name='tc_definition' type-id='type-id-44' id='type-id-98'/>
    <typedef-decl name='tc_device_info' type-id='type-id-45' id='type-id-99'/>
    <typedef-decl name='tc_error' type-id='type-id-100' id='type-id-101'/>
    <typedef-decl name='tc_expr' type-id='type-id-102' id='type-id-103'/>
    <typedef-decl name='tc_function' type-id='type-id-104' id='type-id-105'/>
    <typedef-decl name='tc_function_info' type-id='type-id-46' id='type-id-106'/>
    <typedef-decl name='tc_linked_module' type-id='type-id-107' id='type-id-108'/>
    <typedef-decl name='tc_load_options' type-id='type-id-47' id='type-id-109'/>
    <typedef-decl name='tc_loop' type-id='type-id-84' id='type-id-110'/>
    <typedef-decl name='tc_loop_or_block' type-id='type-id-7' id='type-id-84'/>
    <typedef-decl name='tc_model' type-id='type-id-111' id='type-id-112'/>
    <typedef-decl name='tc_model_dim' type-id='type-id-48' id='type-id-113'/>
    <typedef-decl name='tc_model_example' type-id='type-id-49' id='type-id-114'/>
    <typedef-decl name='tc_model_options' type-id='type-id-51' id='type-id-115'/>
    <typedef-decl name='tc_module' type-id='type-id-116' id='type-id-117'/>
    <typedef-decl name='tc_module_info' type-id='type-id-54' id='type-id-118'/>
    <typedef-decl name='tc_param_info' type-id='type-id-55' id='type-id-119'/>
    <typedef-decl name='tc_parse_options' type-id='type-id-56' id='type-id-120'/>
    <typedef-decl name='tc_program' type-id='type-id-121' id='type-id-122'/>
    <typedef-decl name='tc_queue' type-id='type-id-123' id='type-id-124'/>
    <typedef-decl name='tc_reducer' type-id='type-id-58' id='type-id-125'/>
    <typedef-decl name='tc_schedule' type-id='type-id-126' id='type-id-127'/>
    <typedef-decl name='tc_schedule_arg' type-id='type-id-60' id='type-id-128'/>
    <typedef-decl name='tc_should_stop' type-id='type-id-129' id='type-id-32'/>
    <typedef-decl name='tc_size' type-id='type-id-62' id='type-id-130'/>
    <typedef-decl name='tc_stage_info' type-id='type-id-63' id='type-id-131'/>
    <typedef-decl name='tc_task' type-id='type-id-132' id='type-id-133'/>
    <typedef-decl name='tc_te_param' type-id='type-id-64' id='type-id-134'/>
    <typedef-decl name='tc_tensor' type-id='type-id-135' id='type-id-136'/>
    <typedef-decl name='tc_text' type-id='type-id-137' id='type-id-138'/>
    <typedef-decl name='tc_trial_info' type-id='type-id-67' id='type-id-139'/>
    <typedef-decl name='tc_tune_options' type-id='type-id-68' id='type-id-140'/>
    <typedef-decl name='tc_tune_progress' type-id='type-id-70' id='type-id-141'/>
    <typedef-decl name='tc_tuner' type-id='type-id-142' id='type-id-143'/>
    <typedef-decl name='tc_value' type-id='type-id-71' id='type-id-144'/>
    <typedef-decl name='tc_variant_info' type-id='type-id-73' id='type-id-145'/>
    <typedef-decl name='uint16_t' type-id='type-id-78' id='type-id-15'/>
    <typedef-decl name='uint32_t' type-id='type-id-80' id='type-id-26'/>
    <typedef-decl name='uint64_t' type-id='type-id-81' id='type-id-23'/>
    <typedef-decl name='uint8_t' type-id='type-id-83' id='type-id-14'/>
    <union-decl name='__anonymous_union__' size-in-bits='64' is-anonymous='yes' visibility='default' id='type-id-72'>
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
        <var-decl name='string' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='pointer' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='function' type-id='type-id-146' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='dltensor' type-id='type-id-39' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='tensor' type-id='type-id-147' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='type-id-5'/>
    <type-decl name='unsigned char' size-in-bits='8' id='type-id-82'/>
    <type-decl name='unsigned int' size-in-bits='32' id='type-id-79'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-9'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='type-id-77'/>
    <pointer-type-def type-id='type-id-16' size-in-bits='64' id='type-id-148'/>
    <pointer-type-def type-id='type-id-19' size-in-bits='64' id='type-id-149'/>
    <pointer-type-def type-id='type-id-74' size-in-bits='64' id='type-id-150'/>
    <pointer-type-def type-id='type-id-150' size-in-bits='64' id='type-id-151'/>
    <qualified-type-def type-id='type-id-24' const='yes' id='type-id-152'/>
    <pointer-type-def type-id='type-id-152' size-in-bits='64' id='type-id-39'/>
    <pointer-type-def type-id='type-id-153' size-in-bits='64' id='type-id-154'/>
    <qualified-type-def type-id='type-id-1' const='yes' id='type-id-155'/>
    <pointer-type-def type-id='type-id-155' size-in-bits='64' id='type-id-36'/>
    <pointer-type-def type-id='type-id-156' size-in-bits='64' id='type-id-157'/>
    <pointer-type-def type-id='type-id-158' size-in-bits='64' id='type-id-159'/>
    <pointer-type-def type-id='type-id-160' size-in-bits='64' id='type-id-161'/>
    <pointer-type-def type-id='type-id-162' size-in-bits='64' id='type-id-163'/>
    <pointer-type-def type-id='type-id-164' size-in-bits='64' id='type-id-165'/>
    <qualified-type-def type-id='type-id-36' const='yes' id='type-id-166'/>
    <pointer-type-def type-id='type-id-166' size-in-bits='64' id='type-id-34'/>
    <pointer-type-def type-id='type-id-36' size-in-bits='64' id='type-id-167'/>
    <qualified-type-def type-id='type-id-7' const='yes' id='type-id-168'/>
    <pointer-type-def type-id='type-id-168' size-in-bits='64' id='type-id-50'/>
    <qualified-type-def type-id='type-id-87' const='yes' id='type-id-169'/>
    <pointer-type-def type-id='type-id-169' size-in-bits='64' id='type-id-170'/>
    <qualified-type-def type-id='type-id-89' const='yes' id='type-id-171'/>
    <pointer-type-def type-id='type-id-171' size-in-bits='64' id='type-id-172'/>
    <qualified-type-def type-id='type-id-90' const='yes' id='type-id-173'/>
    <pointer-type-def type-id='type-id-173' size-in-bits='64' id='type-id-174'/>
    <qualified-type-def type-id='type-id-93' const='yes' id='type-id-175'/>
    <pointer-type-def type-id='type-id-175' size-in-bits='64' id='type-id-176'/>
    <qualified-type-def type-id='type-id-94' const='yes' id='type-id-177'/>
    <pointer-type-def type-id='type-id-177' size-in-bits='64' id='type-id-35'/>
    <qualified-type-def type-id='type-id-96' const='yes' id='type-id-178'/>
    <pointer-type-def type-id='type-id-178' size-in-bits='64' id='type-id-179'/>
    <qualified-type-def type-id='type-id-97' const='yes' id='type-id-180'/>
    <pointer-type-def type-id='type-id-180' size-in-bits='64' id='type-id-181'/>
    <qualified-type-def type-id='type-id-98' const='yes' id='type-id-182'/>
    <pointer-type-def type-id='type-id-182' size-in-bits='64' id='type-id-57'/>
    <qualified-type-def type-id='type-id-101' const='yes' id='type-id-183'/>
    <pointer-type-def type-id='type-id-183' size-in-bits='64' id='type-id-184'/>
    <qualified-type-def type-id='type-id-103' const='yes' id='type-id-185'/>
    <pointer-type-def type-id='type-id-185' size-in-bits='64' id='type-id-186'/>
    <qualified-type-def type-id='type-id-105' const='yes' id='type-id-187'/>
    <pointer-type-def type-id='type-id-187' size-in-bits='64' id='type-id-188'/>
    <qualified-type-def type-id='type-id-108' const='yes' id='type-id-189'/>
    <pointer-type-def type-id='type-id-189' size-in-bits='64' id='type-id-190'/>
    <qualified-type-def type-id='type-id-109' const='yes' id='type-id-191'/>
    <pointer-type-def type-id='type-id-191' size-in-bits='64' id='type-id-192'/>
    <qualified-type-def type-id='type-id-110' const='yes' id='type-id-193'/>
    <pointer-type-def type-id='type-id-193' size-in-bits='64' id='type-id-194'/>
    <qualified-type-def type-id='type-id-112' const='yes' id='type-id-195'/>
    <pointer-type-def type-id='type-id-195' size-in-bits='64' id='type-id-196'/>
    <qualified-type-def type-id='type-id-113' const='yes' id='type-id-197'/>
    <pointer-type-def type-id='type-id-197' size-in-bits='64' id='type-id-52'/>
    <qualified-type-def type-id='type-id-114' const='yes' id='type-id-198'/>
    <pointer-type-def type-id='type-id-198' size-in-bits='64' id='type-id-53'/>
    <qualified-type-def type-id='type-id-115' const='yes' id='type-id-199'/>
    <pointer-type-def type-id='type-id-199' size-in-bits='64' id='type-id-200'/>
    <qualified-type-def type-id='type-id-117' const='yes' id='type-id-201'/>
    <pointer-type-def type-id='type-id-201' size-in-bits='64' id='type-id-202'/>
    <qualified-type-def type-id='type-id-120' const='yes' id='type-id-203'/>
    <pointer-type-def type-id='type-id-203' size-in-bits='64' id='type-id-204'/>
    <qualified-type-def type-id='type-id-122' const='yes' id='type-id-205'/>
    <pointer-type-def type-id='type-id-205' size-in-bits='64' id='type-id-206'/>
    <qualified-type-def type-id='type-id-125' const='yes' id='type-id-207'/>
    <pointer-type-def type-id='type-id-207' size-in-bits='64' id='type-id-208'/>
    <qualified-type-def type-id='type-id-60' const='yes' id='type-id-209'/>
    <qualified-type-def type-id='type-id-128' const='yes' id='type-id-210'/>
    <pointer-type-def type-id='type-id-209' size-in-bits='64' id='type-id-61'/>
    <pointer-type-def type-id='type-id-210' size-in-bits='64' id='type-id-211'/>
    <qualified-type-def type-id='type-id-130' const='yes' id='type-id-212'/>
    <pointer-type-def type-id='type-id-212' size-in-bits='64' id='type-id-69'/>
    <qualified-type-def type-id='type-id-134' const='yes' id='type-id-213'/>
    <pointer-type-def type-id='type-id-213' size-in-bits='64' id='type-id-214'/>
    <qualified-type-def type-id='type-id-136' const='yes' id='type-id-215'/>
    <pointer-type-def type-id='type-id-215' size-in-bits='64' id='type-id-216'/>
    <qualified-type-def type-id='type-id-138' const='yes' id='type-id-217'/>
    <pointer-type-def type-id='type-id-217' size-in-bits='64' id='type-id-218'/>
    <qualified-type-def type-id='type-id-140' const='yes' id='type-id-219'/>
    <pointer-type-def type-id='type-id-219' size-in-bits='64' id='type-id-220'/>
    <qualified-type-def type-id='type-id-144' const='yes' id='type-id-221'/>
    <pointer-type-def type-id='type-id-221' size-in-bits='64' id='type-id-222'/>
    <pointer-type-def type-id='type-id-2' size-in-bits='64' id='type-id-31'/>
    <pointer-type-def type-id='type-id-18' size-in-bits='64' id='type-id-223'/>
    <pointer-type-def type-id='type-id-7' size-in-bits='64' id='type-id-28'/>
    <pointer-type-def type-id='type-id-30' size-in-bits='64' id='type-id-224'/>
    <pointer-type-def type-id='type-id-85' size-in-bits='64' id='type-id-225'/>
    <pointer-type-def type-id='type-id-87' size-in-bits='64' id='type-id-65'/>
    <pointer-type-def type-id='type-id-226' size-in-bits='64' id='type-id-227'/>
    <pointer-type-def type-id='type-id-228' size-in-bits='64' id='type-id-229'/>
    <pointer-type-def type-id='type-id-230' size-in-bits='64' id='type-id-231'/>
    <pointer-type-def type-id='type-id-65' size-in-bits='64' id='type-id-232'/>
    <pointer-type-def type-id='type-id-89' size-in-bits='64' id='type-id-233'/>
    <pointer-type-def type-id='type-id-233' size-in-bits='64' id='type-id-234'/>
    <pointer-type-def type-id='type-id-96' size-in-bits='64' id='type-id-235'/>
    <pointer-type-def type-id='type-id-235' size-in-bits='64' id='type-id-236'/>
    <pointer-type-def type-id='type-id-99' size-in-bits='64' id='type-id-237'/>
    <pointer-type-def type-id='type-id-101' size-in-bits='64' id='type-id-238'/>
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
    <pointer-type-def type-id='type-id-291' size-in-bits='64' id='type-id-292'/>
    <pointer-type-def type-id='type-id-293' size-in-bits='64' id='type-id-294'/>
    <pointer-type-def type-id='type-id-295' size-in-bits='64' id='type-id-296'/>
    <pointer-type-def type-id='type-id-297' size-in-bits='64' id='type-id-298'/>
    <pointer-type-def type-id='type-id-299' size-in-bits='64' id='type-id-300'/>
    <pointer-type-def type-id='type-id-301' size-in-bits='64' id='type-id-302'/>
    <pointer-type-def type-id='type-id-303' size-in-bits='64' id='type-id-304'/>
    <pointer-type-def type-id='type-id-305' size-in-bits='64' id='type-id-306'/>
    <pointer-type-def type-id='type-id-307' size-in-bits='64' id='type-id-308'/>
    <pointer-type-def type-id='type-id-309' size-in-bits='64' id='type-id-310'/>
    <pointer-type-def type-id='type-id-311' size-in-bits='64' id='type-id-312'/>
    <pointer-type-def type-id='type-id-313' size-in-bits='64' id='type-id-314'/>
    <pointer-type-def type-id='type-id-315' size-in-bits='64' id='type-id-316'/>
    <pointer-type-def type-id='type-id-317' size-in-bits='64' id='type-id-318'/>
    <pointer-type-def type-id='type-id-319' size-in-bits='64' id='type-id-320'/>
    <pointer-type-def type-id='type-id-321' size-in-bits='64' id='type-id-322'/>
    <pointer-type-def type-id='type-id-323' size-in-bits='64' id='type-id-324'/>
    <pointer-type-def type-id='type-id-325' size-in-bits='64' id='type-id-326'/>
    <pointer-type-def type-id='type-id-327' size-in-bits='64' id='type-id-328'/>
    <pointer-type-def type-id='type-id-329' size-in-bits='64' id='type-id-330'/>
    <pointer-type-def type-id='type-id-331' size-in-bits='64' id='type-id-332'/>
    <pointer-type-def type-id='type-id-333' size-in-bits='64' id='type-id-334'/>
    <pointer-type-def type-id='type-id-335' size-in-bits='64' id='type-id-336'/>
    <pointer-type-def type-id='type-id-337' size-in-bits='64' id='type-id-338'/>
    <pointer-type-def type-id='type-id-339' size-in-bits='64' id='type-id-340'/>
    <pointer-type-def type-id='type-id-341' size-in-bits='64' id='type-id-342'/>
    <pointer-type-def type-id='type-id-343' size-in-bits='64' id='type-id-344'/>
    <pointer-type-def type-id='type-id-345' size-in-bits='64' id='type-id-346'/>
    <pointer-type-def type-id='type-id-347' size-in-bits='64' id='type-id-348'/>
    <pointer-type-def type-id='type-id-349' size-in-bits='64' id='type-id-350'/>
    <pointer-type-def type-id='type-id-351' size-in-bits='64' id='type-id-352'/>
    <pointer-type-def type-id='type-id-353' size-in-bits='64' id='type-id-354'/>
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
    <pointer-type-def type-id='type-id-391' size-in-bits='64' id='type-id-392'/>
    <pointer-type-def type-id='type-id-393' size-in-bits='64' id='type-id-394'/>
    <pointer-type-def type-id='type-id-395' size-in-bits='64' id='type-id-396'/>
    <pointer-type-def type-id='type-id-397' size-in-bits='64' id='type-id-398'/>
    <pointer-type-def type-id='type-id-399' size-in-bits='64' id='type-id-400'/>
    <pointer-type-def type-id='type-id-401' size-in-bits='64' id='type-id-402'/>
    <pointer-type-def type-id='type-id-403' size-in-bits='64' id='type-id-404'/>
    <pointer-type-def type-id='type-id-405' size-in-bits='64' id='type-id-406'/>
    <pointer-type-def type-id='type-id-407' size-in-bits='64' id='type-id-408'/>
    <pointer-type-def type-id='type-id-409' size-in-bits='64' id='type-id-410'/>
    <pointer-type-def type-id='type-id-411' size-in-bits='64' id='type-id-412'/>
    <pointer-type-def type-id='type-id-413' size-in-bits='64' id='type-id-414'/>
    <pointer-type-def type-id='type-id-415' size-in-bits='64' id='type-id-416'/>
    <pointer-type-def type-id='type-id-417' size-in-bits='64' id='type-id-418'/>
    <pointer-type-def type-id='type-id-419' size-in-bits='64' id='type-id-420'/>
    <pointer-type-def type-id='type-id-421' size-in-bits='64' id='type-id-91'/>
    <pointer-type-def type-id='type-id-422' size-in-bits='64' id='type-id-423'/>
    <pointer-type-def type-id='type-id-103' size-in-bits='64' id='type-id-66'/>
    <pointer-type-def type-id='type-id-424' size-in-bits='64' id='type-id-425'/>
    <pointer-type-def type-id='type-id-426' size-in-bits='64' id='type-id-427'/>
    <pointer-type-def type-id='type-id-428' size-in-bits='64' id='type-id-429'/>
    <pointer-type-def type-id='type-id-430' size-in-bits='64' id='type-id-431'/>
    <pointer-type-def type-id='type-id-432' size-in-bits='64' id='type-id-433'/>
    <pointer-type-def type-id='type-id-434' size-in-bits='64' id='type-id-435'/>
    <pointer-type-def type-id='type-id-436' size-in-bits='64' id='type-id-437'/>
    <pointer-type-def type-id='type-id-438' size-in-bits='64' id='type-id-439'/>
    <pointer-type-def type-id='type-id-440' size-in-bits='64' id='type-id-441'/>
    <pointer-type-def type-id='type-id-442' size-in-bits='64' id='type-id-443'/>
    <pointer-type-def type-id='type-id-444' size-in-bits='64' id='type-id-445'/>
    <pointer-type-def type-id='type-id-446' size-in-bits='64' id='type-id-447'/>
    <pointer-type-def type-id='type-id-448' size-in-bits='64' id='type-id-449'/>
    <pointer-type-def type-id='type-id-450' size-in-bits='64' id='type-id-451'/>
    <qualified-type-def type-id='type-id-66' const='yes' id='type-id-452'/>
    <pointer-type-def type-id='type-id-452' size-in-bits='64' id='type-id-59'/>
    <pointer-type-def type-id='type-id-66' size-in-bits='64' id='type-id-453'/>
    <pointer-type-def type-id='type-id-105' size-in-bits='64' id='type-id-146'/>
    <pointer-type-def type-id='type-id-146' size-in-bits='64' id='type-id-454'/>
    <pointer-type-def type-id='type-id-106' size-in-bits='64' id='type-id-455'/>
    <pointer-type-def type-id='type-id-110' size-in-bits='64' id='type-id-456'/>
    <pointer-type-def type-id='type-id-84' size-in-bits='64' id='type-id-457'/>
    <pointer-type-def type-id='type-id-112' size-in-bits='64' id='type-id-458'/>
    <pointer-type-def type-id='type-id-458' size-in-bits='64' id='type-id-459'/>
    <pointer-type-def type-id='type-id-117' size-in-bits='64' id='type-id-460'/>
    <pointer-type-def type-id='type-id-460' size-in-bits='64' id='type-id-461'/>
    <pointer-type-def type-id='type-id-118' size-in-bits='64' id='type-id-462'/>
    <pointer-type-def type-id='type-id-119' size-in-bits='64' id='type-id-463'/>
    <pointer-type-def type-id='type-id-122' size-in-bits='64' id='type-id-464'/>
    <qualified-type-def type-id='type-id-464' const='yes' id='type-id-465'/>
    <pointer-type-def type-id='type-id-465' size-in-bits='64' id='type-id-466'/>
    <pointer-type-def type-id='type-id-464' size-in-bits='64' id='type-id-467'/>
    <pointer-type-def type-id='type-id-124' size-in-bits='64' id='type-id-468'/>
    <pointer-type-def type-id='type-id-468' size-in-bits='64' id='type-id-469'/>
    <pointer-type-def type-id='type-id-127' size-in-bits='64' id='type-id-470'/>
    <pointer-type-def type-id='type-id-470' size-in-bits='64' id='type-id-471'/>
    <pointer-type-def type-id='type-id-131' size-in-bits='64' id='type-id-472'/>
    <pointer-type-def type-id='type-id-136' size-in-bits='64' id='type-id-147'/>
    <pointer-type-def type-id='type-id-147' size-in-bits='64' id='type-id-473'/>
    <pointer-type-def type-id='type-id-138' size-in-bits='64' id='type-id-474'/>
    <pointer-type-def type-id='type-id-474' size-in-bits='64' id='type-id-475'/>
    <pointer-type-def type-id='type-id-139' size-in-bits='64' id='type-id-476'/>
    <pointer-type-def type-id='type-id-141' size-in-bits='64' id='type-id-477'/>
    <pointer-type-def type-id='type-id-143' size-in-bits='64' id='type-id-478'/>
    <pointer-type-def type-id='type-id-478' size-in-bits='64' id='type-id-479'/>
    <pointer-type-def type-id='type-id-144' size-in-bits='64' id='type-id-480'/>
    <pointer-type-def type-id='type-id-145' size-in-bits='64' id='type-id-481'/>
    <pointer-type-def type-id='type-id-482' size-in-bits='64' id='type-id-483'/>
    <pointer-type-def type-id='type-id-484' size-in-bits='64' id='type-id-485'/>
    <pointer-type-def type-id='type-id-486' size-in-bits='64' id='type-id-129'/>
    <pointer-type-def type-id='type-id-487' size-in-bits='64' id='type-id-488'/>
    <pointer-type-def type-id='type-id-489' size-in-bits='64' id='type-id-490'/>
    <pointer-type-def type-id='type-id-491' size-in-bits='64' id='type-id-492'/>
    <pointer-type-def type-id='type-id-493' size-in-bits='64' id='type-id-494'/>
    <pointer-type-def type-id='type-id-495' size-in-bits='64' id='type-id-496'/>
    <pointer-type-def type-id='type-id-497' size-in-bits='64' id='type-id-22'/>
    <pointer-type-def type-id='type-id-498' size-in-bits='64' id='type-id-499'/>
    <pointer-type-def type-id='type-id-500' size-in-bits='64' id='type-id-501'/>
    <pointer-type-def type-id='type-id-502' size-in-bits='64' id='type-id-503'/>
    <pointer-type-def type-id='type-id-504' size-in-bits='64' id='type-id-505'/>
    <pointer-type-def type-id='type-id-506' size-in-bits='64' id='type-id-507'/>
    <pointer-type-def type-id='type-id-508' size-in-bits='64' id='type-id-509'/>
    <pointer-type-def type-id='type-id-510' size-in-bits='64' id='type-id-511'/>
    <pointer-type-def type-id='type-id-512' size-in-bits='64' id='type-id-513'/>
    <pointer-type-def type-id='type-id-514' size-in-bits='64' id='type-id-515'/>
    <pointer-type-def type-id='type-id-516' size-in-bits='64' id='type-id-517'/>
    <pointer-type-def type-id='type-id-518' size-in-bits='64' id='type-id-519'/>
    <pointer-type-def type-id='type-id-520' size-in-bits='64' id='type-id-521'/>
    <pointer-type-def type-id='type-id-522' size-in-bits='64' id='type-id-523'/>
    <pointer-type-def type-id='type-id-524' size-in-bits='64' id='type-id-525'/>
    <pointer-type-def type-id='type-id-526' size-in-bits='64' id='type-id-527'/>
    <pointer-type-def type-id='type-id-528' size-in-bits='64' id='type-id-529'/>
    <pointer-type-def type-id='type-id-530' size-in-bits='64' id='type-id-531'/>
    <pointer-type-def type-id='type-id-532' size-in-bits='64' id='type-id-533'/>
    <pointer-type-def type-id='type-id-534' size-in-bits='64' id='type-id-535'/>
    <pointer-type-def type-id='type-id-536' size-in-bits='64' id='type-id-537'/>
    <pointer-type-def type-id='type-id-538' size-in-bits='64' id='type-id-539'/>
    <pointer-type-def type-id='type-id-540' size-in-bits='64' id='type-id-37'/>
    <pointer-type-def type-id='type-id-541' size-in-bits='64' id='type-id-132'/>
    <pointer-type-def type-id='type-id-542' size-in-bits='64' id='type-id-43'/>
    <pointer-type-def type-id='type-id-543' size-in-bits='64' id='type-id-42'/>
    <pointer-type-def type-id='type-id-544' size-in-bits='64' id='type-id-21'/>
    <pointer-type-def type-id='type-id-545' size-in-bits='64' id='type-id-41'/>
    <pointer-type-def type-id='type-id-21' size-in-bits='64' id='type-id-546'/>
    <class-decl name='tc_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-86'/>
    <class-decl name='tc_builder' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-88'/>
    <class-decl name='tc_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-95'/>
    <class-decl name='tc_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-100'/>
    <class-decl name='tc_expr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-102'/>
    <class-decl name='tc_function' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-104'/>
    <class-decl name='tc_linked_module' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-107'/>
    <class-decl name='tc_model' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-111'/>
    <class-decl name='tc_module' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-116'/>
    <class-decl name='tc_program' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-121'/>
    <class-decl name='tc_queue' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-123'/>
    <class-decl name='tc_schedule' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-126'/>
    <class-decl name='tc_tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-135'/>
    <class-decl name='tc_text' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-137'/>
    <class-decl name='tc_tuner' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-142'/>
    <type-decl name='void' id='type-id-544'/>
    <var-decl name='type_of_tc_abi_version' type-id='type-id-496' mangled-name='type_of_tc_abi_version' visibility='default' elf-symbol-id='type_of_tc_abi_version'/>
    <var-decl name='type_of_tc_buffer_dtype' type-id='type-id-157' mangled-name='type_of_tc_buffer_dtype' visibility='default' elf-symbol-id='type_of_tc_buffer_dtype'/>
    <var-decl name='type_of_tc_buffer_name' type-id='type-id-157' mangled-name='type_of_tc_buffer_name' visibility='default' elf-symbol-id='type_of_tc_buffer_name'/>
    <var-decl name='type_of_tc_buffer_rank' type-id='type-id-490' mangled-name='type_of_tc_buffer_rank' visibility='default' elf-symbol-id='type_of_tc_buffer_rank'/>
    <var-decl name='type_of_tc_buffer_release' type-id='type-id-499' mangled-name='type_of_tc_buffer_release' visibility='default' elf-symbol-id='type_of_tc_buffer_release'/>
    <var-decl name='type_of_tc_buffer_retain' type-id='type-id-499' mangled-name='type_of_tc_buffer_retain' visibility='default' elf-symbol-id='type_of_tc_buffer_retain'/>
    <var-decl name='type_of_tc_builder_create' type-id='type-id-284' mangled-name='type_of_tc_builder_create' visibility='default' elf-symbol-id='type_of_tc_builder_create'/>
    <var-decl name='type_of_tc_builder_error' type-id='type-id-246' mangled-name='type_of_tc_builder_error' visibility='default' elf-symbol-id='type_of_tc_builder_error'/>
    <var-decl name='type_of_tc_builder_release' type-id='type-id-501' mangled-name='type_of_tc_builder_release' visibility='default' elf-symbol-id='type_of_tc_builder_release'/>
    <var-decl name='type_of_tc_builder_retain' type-id='type-id-501' mangled-name='type_of_tc_builder_retain' visibility='default' elf-symbol-id='type_of_tc_builder_retain'/>
    <var-decl name='type_of_tc_check' type-id='type-id-310' mangled-name='type_of_tc_check' visibility='default' elf-symbol-id='type_of_tc_check'/>
    <var-decl name='type_of_tc_compile' type-id='type-id-306' mangled-name='type_of_tc_compile' visibility='default' elf-symbol-id='type_of_tc_compile'/>
    <var-decl name='type_of_tc_context_add_opencl_device' type-id='type-id-322' mangled-name='type_of_tc_context_add_opencl_device' visibility='default' elf-symbol-id='type_of_tc_context_add_opencl_device'/>
    <var-decl name='type_of_tc_context_create' type-id='type-id-248' mangled-name='type_of_tc_context_create' visibility='default' elf-symbol-id='type_of_tc_context_create'/>
    <var-decl name='type_of_tc_context_get_device' type-id='type-id-314' mangled-name='type_of_tc_context_get_device' visibility='default' elf-symbol-id='type_of_tc_context_get_device'/>
    <var-decl name='type_of_tc_context_get_function' type-id='type-id-298' mangled-name='type_of_tc_context_get_function' visibility='default' elf-symbol-id='type_of_tc_context_get_function'/>
    <var-decl name='type_of_tc_context_num_threads' type-id='type-id-488' mangled-name='type_of_tc_context_num_threads' visibility='default' elf-symbol-id='type_of_tc_context_num_threads'/>
    <var-decl name='type_of_tc_context_release' type-id='type-id-513' mangled-name='type_of_tc_context_release' visibility='default' elf-symbol-id='type_of_tc_context_release'/>
    <var-decl name='type_of_tc_context_retain' type-id='type-id-513' mangled-name='type_of_tc_context_retain' visibility='default' elf-symbol-id='type_of_tc_context_retain'/>
    <var-decl name='type_of_tc_context_set_function' type-id='type-id-296' mangled-name='type_of_tc_context_set_function' visibility='default' elf-symbol-id='type_of_tc_context_set_function'/>
    <var-decl name='type_of_tc_context_set_num_threads' type-id='type-id-320' mangled-name='type_of_tc_context_set_num_threads' visibility='default' elf-symbol-id='type_of_tc_context_set_num_threads'/>
    <var-decl name='type_of_tc_device_parse' type-id='type-id-240' mangled-name='type_of_tc_device_parse' visibility='default' elf-symbol-id='type_of_tc_device_parse'/>
    <var-decl name='type_of_tc_emit' type-id='type-id-302' mangled-name='type_of_tc_emit' visibility='default' elf-symbol-id='type_of_tc_emit'/>
    <var-decl name='type_of_tc_error_code' type-id='type-id-483' mangled-name='type_of_tc_error_code' visibility='default' elf-symbol-id='type_of_tc_error_code'/>
    <var-decl name='type_of_tc_error_create' type-id='type-id-418' mangled-name='type_of_tc_error_create' visibility='default' elf-symbol-id='type_of_tc_error_create'/>
    <var-decl name='type_of_tc_error_message' type-id='type-id-159' mangled-name='type_of_tc_error_message' visibility='default' elf-symbol-id='type_of_tc_error_message'/>
    <var-decl name='type_of_tc_error_release' type-id='type-id-515' mangled-name='type_of_tc_error_release' visibility='default' elf-symbol-id='type_of_tc_error_release'/>
    <var-decl name='type_of_tc_expr_as_int' type-id='type-id-485' mangled-name='type_of_tc_expr_as_int' visibility='default' elf-symbol-id='type_of_tc_expr_as_int'/>
    <var-decl name='type_of_tc_expr_dtype' type-id='type-id-161' mangled-name='type_of_tc_expr_dtype' visibility='default' elf-symbol-id='type_of_tc_expr_dtype'/>
    <var-decl name='type_of_tc_expr_print' type-id='type-id-250' mangled-name='type_of_tc_expr_print' visibility='default' elf-symbol-id='type_of_tc_expr_print'/>
    <var-decl name='type_of_tc_expr_release' type-id='type-id-517' mangled-name='type_of_tc_expr_release' visibility='default' elf-symbol-id='type_of_tc_expr_release'/>
    <var-decl name='type_of_tc_expr_retain' type-id='type-id-517' mangled-name='type_of_tc_expr_retain' visibility='default' elf-symbol-id='type_of_tc_expr_retain'/>
    <var-decl name='type_of_tc_function_call' type-id='type-id-330' mangled-name='type_of_tc_function_call' visibility='default' elf-symbol-id='type_of_tc_function_call'/>
    <var-decl name='type_of_tc_function_call_with' type-id='type-id-328' mangled-name='type_of_tc_function_call_with' visibility='default' elf-symbol-id='type_of_tc_function_call_with'/>
    <var-decl name='type_of_tc_function_create' type-id='type-id-420' mangled-name='type_of_tc_function_create' visibility='default' elf-symbol-id='type_of_tc_function_create'/>
    <var-decl name='type_of_tc_function_enqueue' type-id='type-id-332' mangled-name='type_of_tc_function_enqueue' visibility='default' elf-symbol-id='type_of_tc_function_enqueue'/>
    <var-decl name='type_of_tc_function_get_info' type-id='type-id-254' mangled-name='type_of_tc_function_get_info' visibility='default' elf-symbol-id='type_of_tc_function_get_info'/>
    <var-decl name='type_of_tc_function_get_layout' type-id='type-id-260' mangled-name='type_of_tc_function_get_layout' visibility='default' elf-symbol-id='type_of_tc_function_get_layout'/>
    <var-decl name='type_of_tc_function_get_param' type-id='type-id-262' mangled-name='type_of_tc_function_get_param' visibility='default' elf-symbol-id='type_of_tc_function_get_param'/>
    <var-decl name='type_of_tc_function_get_size_name' type-id='type-id-256' mangled-name='type_of_tc_function_get_size_name' visibility='default' elf-symbol-id='type_of_tc_function_get_size_name'/>
    <var-decl name='type_of_tc_function_get_stage' type-id='type-id-258' mangled-name='type_of_tc_function_get_stage' visibility='default' elf-symbol-id='type_of_tc_function_get_stage'/>
    <var-decl name='type_of_tc_function_infer_sizes' type-id='type-id-252' mangled-name='type_of_tc_function_infer_sizes' visibility='default' elf-symbol-id='type_of_tc_function_infer_sizes'/>
    <var-decl name='type_of_tc_function_release' type-id='type-id-519' mangled-name='type_of_tc_function_release' visibility='default' elf-symbol-id='type_of_tc_function_release'/>
    <var-decl name='type_of_tc_function_retain' type-id='type-id-519' mangled-name='type_of_tc_function_retain' visibility='default' elf-symbol-id='type_of_tc_function_retain'/>
    <var-decl name='type_of_tc_function_workspace_size' type-id='type-id-326' mangled-name='type_of_tc_function_workspace_size' visibility='default' elf-symbol-id='type_of_tc_function_workspace_size'/>
    <var-decl name='type_of_tc_ir_array_param' type-id='type-id-227' mangled-name='type_of_tc_ir_array_param' visibility='default' elf-symbol-id='type_of_tc_ir_array_param'/>
    <var-decl name='type_of_tc_ir_assert' type-id='type-id-511' mangled-name='type_of_tc_ir_assert' visibility='default' elf-symbol-id='type_of_tc_ir_assert'/>
    <var-decl name='type_of_tc_ir_binary' type-id='type-id-451' mangled-name='type_of_tc_ir_binary' visibility='default' elf-symbol-id='type_of_tc_ir_binary'/>
    <var-decl name='type_of_tc_ir_buffer_argument' type-id='type-id-445' mangled-name='type_of_tc_ir_buffer_argument' visibility='default' elf-symbol-id='type_of_tc_ir_buffer_argument'/>
    <var-decl name='type_of_tc_ir_call_packed' type-id='type-id-429' mangled-name='type_of_tc_ir_call_packed' visibility='default' elf-symbol-id='type_of_tc_ir_call_packed'/>
    <var-decl name='type_of_tc_ir_cast' type-id='type-id-435' mangled-name='type_of_tc_ir_cast' visibility='default' elf-symbol-id='type_of_tc_ir_cast'/>
    <var-decl name='type_of_tc_ir_else' type-id='type-id-501' mangled-name='type_of_tc_ir_else' visibility='default' elf-symbol-id='type_of_tc_ir_else'/>
    <var-decl name='type_of_tc_ir_end' type-id='type-id-501' mangled-name='type_of_tc_ir_end' visibility='default' elf-symbol-id='type_of_tc_ir_end'/>
    <var-decl name='type_of_tc_ir_evaluate' type-id='type-id-509' mangled-name='type_of_tc_ir_evaluate' visibility='default' elf-symbol-id='type_of_tc_ir_evaluate'/>
    <var-decl name='type_of_tc_ir_extent' type-id='type-id-449' mangled-name='type_of_tc_ir_extent' visibility='default' elf-symbol-id='type_of_tc_ir_extent'/>
    <var-decl name='type_of_tc_ir_finish' type-id='type-id-288' mangled-name='type_of_tc_ir_finish' visibility='default' elf-symbol-id='type_of_tc_ir_finish'/>
    <var-decl name='type_of_tc_ir_float' type-id='type-id-431' mangled-name='type_of_tc_ir_float' visibility='default' elf-symbol-id='type_of_tc_ir_float'/>
    <var-decl name='type_of_tc_ir_for' type-id='type-id-439' mangled-name='type_of_tc_ir_for' visibility='default' elf-symbol-id='type_of_tc_ir_for'/>
    <var-decl name='type_of_tc_ir_if' type-id='type-id-509' mangled-name='type_of_tc_ir_if' visibility='default' elf-symbol-id='type_of_tc_ir_if'/>
    <var-decl name='type_of_tc_ir_int' type-id='type-id-441' mangled-name='type_of_tc_ir_int' visibility='default' elf-symbol-id='type_of_tc_ir_int'/>
    <var-decl name='type_of_tc_ir_let' type-id='type-id-435' mangled-name='type_of_tc_ir_let' visibility='default' elf-symbol-id='type_of_tc_ir_let'/>
    <var-decl name='type_of_tc_ir_load' type-id='type-id-447' mangled-name='type_of_tc_ir_load' visibility='default' elf-symbol-id='type_of_tc_ir_load'/>
    <var-decl name='type_of_tc_ir_local' type-id='type-id-231' mangled-name='type_of_tc_ir_local' visibility='default' elf-symbol-id='type_of_tc_ir_local'/>
    <var-decl name='type_of_tc_ir_max_value' type-id='type-id-425' mangled-name='type_of_tc_ir_max_value' visibility='default' elf-symbol-id='type_of_tc_ir_max_value'/>
    <var-decl name='type_of_tc_ir_min_value' type-id='type-id-425' mangled-name='type_of_tc_ir_min_value' visibility='default' elf-symbol-id='type_of_tc_ir_min_value'/>
    <var-decl name='type_of_tc_ir_op' type-id='type-id-433' mangled-name='type_of_tc_ir_op' visibility='default' elf-symbol-id='type_of_tc_ir_op'/>
    <var-decl name='type_of_tc_ir_reinterpret' type-id='type-id-435' mangled-name='type_of_tc_ir_reinterpret' visibility='default' elf-symbol-id='type_of_tc_ir_reinterpret'/>
    <var-decl name='type_of_tc_ir_return' type-id='type-id-509' mangled-name='type_of_tc_ir_return' visibility='default' elf-symbol-id='type_of_tc_ir_return'/>
    <var-decl name='type_of_tc_ir_scalar_param' type-id='type-id-427' mangled-name='type_of_tc_ir_scalar_param' visibility='default' elf-symbol-id='type_of_tc_ir_scalar_param'/>
    <var-decl name='type_of_tc_ir_store' type-id='type-id-507' mangled-name='type_of_tc_ir_store' visibility='default' elf-symbol-id='type_of_tc_ir_store'/>
    <var-decl name='type_of_tc_ir_string' type-id='type-id-425' mangled-name='type_of_tc_ir_string' visibility='default' elf-symbol-id='type_of_tc_ir_string'/>
    <var-decl name='type_of_tc_ir_temporary' type-id='type-id-227' mangled-name='type_of_tc_ir_temporary' visibility='default' elf-symbol-id='type_of_tc_ir_temporary'/>
    <var-decl name='type_of_tc_ir_uint' type-id='type-id-443' mangled-name='type_of_tc_ir_uint' visibility='default' elf-symbol-id='type_of_tc_ir_uint'/>
    <var-decl name='type_of_tc_ir_unary' type-id='type-id-435' mangled-name='type_of_tc_ir_unary' visibility='default' elf-symbol-id='type_of_tc_ir_unary'/>
    <var-decl name='type_of_tc_ir_while' type-id='type-id-509' mangled-name='type_of_tc_ir_while' visibility='default' elf-symbol-id='type_of_tc_ir_while'/>
    <var-decl name='type_of_tc_model_describe' type-id='type-id-266' mangled-name='type_of_tc_model_describe' visibility='default' elf-symbol-id='type_of_tc_model_describe'/>
    <var-decl name='type_of_tc_model_load' type-id='type-id-242' mangled-name='type_of_tc_model_load' visibility='default' elf-symbol-id='type_of_tc_model_load'/>
    <var-decl name='type_of_tc_model_load_bytes' type-id='type-id-423' mangled-name='type_of_tc_model_load_bytes' visibility='default' elf-symbol-id='type_of_tc_model_load_bytes'/>
    <var-decl name='type_of_tc_model_release' type-id='type-id-521' mangled-name='type_of_tc_model_release' visibility='default' elf-symbol-id='type_of_tc_model_release'/>
    <var-decl name='type_of_tc_model_retain' type-id='type-id-521' mangled-name='type_of_tc_model_retain' visibility='default' elf-symbol-id='type_of_tc_model_retain'/>
    <var-decl name='type_of_tc_module_get_bytes' type-id='type-id-276' mangled-name='type_of_tc_module_get_bytes' visibility='default' elf-symbol-id='type_of_tc_module_get_bytes'/>
    <var-decl name='type_of_tc_module_get_function' type-id='type-id-334' mangled-name='type_of_tc_module_get_function' visibility='default' elf-symbol-id='type_of_tc_module_get_function'/>
    <var-decl name='type_of_tc_module_get_function_at' type-id='type-id-336' mangled-name='type_of_tc_module_get_function_at' visibility='default' elf-symbol-id='type_of_tc_module_get_function_at'/>
    <var-decl name='type_of_tc_module_get_info' type-id='type-id-272' mangled-name='type_of_tc_module_get_info' visibility='default' elf-symbol-id='type_of_tc_module_get_info'/>
    <var-decl name='type_of_tc_module_get_source' type-id='type-id-270' mangled-name='type_of_tc_module_get_source' visibility='default' elf-symbol-id='type_of_tc_module_get_source'/>
    <var-decl name='type_of_tc_module_get_variant' type-id='type-id-274' mangled-name='type_of_tc_module_get_variant' visibility='default' elf-symbol-id='type_of_tc_module_get_variant'/>
    <var-decl name='type_of_tc_module_load' type-id='type-id-294' mangled-name='type_of_tc_module_load' visibility='default' elf-symbol-id='type_of_tc_module_load'/>
    <var-decl name='type_of_tc_module_load_bytes' type-id='type-id-324' mangled-name='type_of_tc_module_load_bytes' visibility='default' elf-symbol-id='type_of_tc_module_load_bytes'/>
    <var-decl name='type_of_tc_module_load_linked' type-id='type-id-300' mangled-name='type_of_tc_module_load_linked' visibility='default' elf-symbol-id='type_of_tc_module_load_linked'/>
    <var-decl name='type_of_tc_module_release' type-id='type-id-523' mangled-name='type_of_tc_module_release' visibility='default' elf-symbol-id='type_of_tc_module_release'/>
    <var-decl name='type_of_tc_module_retain' type-id='type-id-523' mangled-name='type_of_tc_module_retain' visibility='default' elf-symbol-id='type_of_tc_module_retain'/>
    <var-decl name='type_of_tc_module_save' type-id='type-id-268' mangled-name='type_of_tc_module_save' visibility='default' elf-symbol-id='type_of_tc_module_save'/>
    <var-decl name='type_of_tc_program_combine' type-id='type-id-338' mangled-name='type_of_tc_program_combine' visibility='default' elf-symbol-id='type_of_tc_program_combine'/>
    <var-decl name='type_of_tc_program_equal' type-id='type-id-278' mangled-name='type_of_tc_program_equal' visibility='default' elf-symbol-id='type_of_tc_program_equal'/>
    <var-decl name='type_of_tc_program_from_model' type-id='type-id-264' mangled-name='type_of_tc_program_from_model' visibility='default' elf-symbol-id='type_of_tc_program_from_model'/>
    <var-decl name='type_of_tc_program_function_name' type-id='type-id-163' mangled-name='type_of_tc_program_function_name' visibility='default' elf-symbol-id='type_of_tc_program_function_name'/>
    <var-decl name='type_of_tc_program_num_functions' type-id='type-id-492' mangled-name='type_of_tc_program_num_functions' visibility='default' elf-symbol-id='type_of_tc_program_num_functions'/>
    <var-decl name='type_of_tc_program_parse' type-id='type-id-244' mangled-name='type_of_tc_program_parse' visibility='default' elf-symbol-id='type_of_tc_program_parse'/>
    <var-decl name='type_of_tc_program_print' type-id='type-id-280' mangled-name='type_of_tc_program_print' visibility='default' elf-symbol-id='type_of_tc_program_print'/>
    <var-decl name='type_of_tc_program_release' type-id='type-id-525' mangled-name='type_of_tc_program_release' visibility='default' elf-symbol-id='type_of_tc_program_release'/>
    <var-decl name='type_of_tc_program_retain' type-id='type-id-525' mangled-name='type_of_tc_program_retain' visibility='default' elf-symbol-id='type_of_tc_program_retain'/>
    <var-decl name='type_of_tc_queue_create' type-id='type-id-316' mangled-name='type_of_tc_queue_create' visibility='default' elf-symbol-id='type_of_tc_queue_create'/>
    <var-decl name='type_of_tc_queue_finish' type-id='type-id-340' mangled-name='type_of_tc_queue_finish' visibility='default' elf-symbol-id='type_of_tc_queue_finish'/>
    <var-decl name='type_of_tc_queue_from_opencl' type-id='type-id-318' mangled-name='type_of_tc_queue_from_opencl' visibility='default' elf-symbol-id='type_of_tc_queue_from_opencl'/>
    <var-decl name='type_of_tc_queue_release' type-id='type-id-527' mangled-name='type_of_tc_queue_release' visibility='default' elf-symbol-id='type_of_tc_queue_release'/>
    <var-decl name='type_of_tc_queue_retain' type-id='type-id-527' mangled-name='type_of_tc_queue_retain' visibility='default' elf-symbol-id='type_of_tc_queue_retain'/>
    <var-decl name='type_of_tc_schedule_add_unit_loop' type-id='type-id-406' mangled-name='type_of_tc_schedule_add_unit_loop' visibility='default' elf-symbol-id='type_of_tc_schedule_add_unit_loop'/>
    <var-decl name='type_of_tc_schedule_annotate' type-id='type-id-402' mangled-name='type_of_tc_schedule_annotate' visibility='default' elf-symbol-id='type_of_tc_schedule_annotate'/>
    <var-decl name='type_of_tc_schedule_apply' type-id='type-id-348' mangled-name='type_of_tc_schedule_apply' visibility='default' elf-symbol-id='type_of_tc_schedule_apply'/>
    <var-decl name='type_of_tc_schedule_bind' type-id='type-id-390' mangled-name='type_of_tc_schedule_bind' visibility='default' elf-symbol-id='type_of_tc_schedule_bind'/>
    <var-decl name='type_of_tc_schedule_blockize' type-id='type-id-396' mangled-name='type_of_tc_schedule_blockize' visibility='default' elf-symbol-id='type_of_tc_schedule_blockize'/>
    <var-decl name='type_of_tc_schedule_cache_accumulator' type-id='type-id-386' mangled-name='type_of_tc_schedule_cache_accumulator' visibility='default' elf-symbol-id='type_of_tc_schedule_cache_accumulator'/>
    <var-decl name='type_of_tc_schedule_cache_inplace' type-id='type-id-376' mangled-name='type_of_tc_schedule_cache_inplace' visibility='default' elf-symbol-id='type_of_tc_schedule_cache_inplace'/>
    <var-decl name='type_of_tc_schedule_cache_read' type-id='type-id-376' mangled-name='type_of_tc_schedule_cache_read' visibility='default' elf-symbol-id='type_of_tc_schedule_cache_read'/>
    <var-decl name='type_of_tc_schedule_cache_write' type-id='type-id-376' mangled-name='type_of_tc_schedule_cache_write' visibility='default' elf-symbol-id='type_of_tc_schedule_cache_write'/>
    <var-decl name='type_of_tc_schedule_compute_at' type-id='type-id-388' mangled-name='type_of_tc_schedule_compute_at' visibility='default' elf-symbol-id='type_of_tc_schedule_compute_at'/>
    <var-decl name='type_of_tc_schedule_compute_inline' type-id='type-id-362' mangled-name='type_of_tc_schedule_compute_inline' visibility='default' elf-symbol-id='type_of_tc_schedule_compute_inline'/>
    <var-decl name='type_of_tc_schedule_copy' type-id='type-id-358' mangled-name='type_of_tc_schedule_copy' visibility='default' elf-symbol-id='type_of_tc_schedule_copy'/>
    <var-decl name='type_of_tc_schedule_create' type-id='type-id-308' mangled-name='type_of_tc_schedule_create' visibility='default' elf-symbol-id='type_of_tc_schedule_create'/>
    <var-decl name='type_of_tc_schedule_decompose_padding' type-id='type-id-384' mangled-name='type_of_tc_schedule_decompose_padding' visibility='default' elf-symbol-id='type_of_tc_schedule_decompose_padding'/>
    <var-decl name='type_of_tc_schedule_decompose_reduction' type-id='type-id-384' mangled-name='type_of_tc_schedule_decompose_reduction' visibility='default' elf-symbol-id='type_of_tc_schedule_decompose_reduction'/>
    <var-decl name='type_of_tc_schedule_double_buffer' type-id='type-id-362' mangled-name='type_of_tc_schedule_double_buffer' visibility='default' elf-symbol-id='type_of_tc_schedule_double_buffer'/>
    <var-decl name='type_of_tc_schedule_fuse' type-id='type-id-352' mangled-name='type_of_tc_schedule_fuse' visibility='default' elf-symbol-id='type_of_tc_schedule_fuse'/>
    <var-decl name='type_of_tc_schedule_get_block' type-id='type-id-346' mangled-name='type_of_tc_schedule_get_block' visibility='default' elf-symbol-id='type_of_tc_schedule_get_block'/>
    <var-decl name='type_of_tc_schedule_get_child_blocks' type-id='type-id-404' mangled-name='type_of_tc_schedule_get_child_blocks' visibility='default' elf-symbol-id='type_of_tc_schedule_get_child_blocks'/>
    <var-decl name='type_of_tc_schedule_get_child_loops' type-id='type-id-408' mangled-name='type_of_tc_schedule_get_child_loops' visibility='default' elf-symbol-id='type_of_tc_schedule_get_child_loops'/>
    <var-decl name='type_of_tc_schedule_get_consumers' type-id='type-id-404' mangled-name='type_of_tc_schedule_get_consumers' visibility='default' elf-symbol-id='type_of_tc_schedule_get_consumers'/>
    <var-decl name='type_of_tc_schedule_get_extent' type-id='type-id-398' mangled-name='type_of_tc_schedule_get_extent' visibility='default' elf-symbol-id='type_of_tc_schedule_get_extent'/>
    <var-decl name='type_of_tc_schedule_get_loops' type-id='type-id-408' mangled-name='type_of_tc_schedule_get_loops' visibility='default' elf-symbol-id='type_of_tc_schedule_get_loops'/>
    <var-decl name='type_of_tc_schedule_get_name' type-id='type-id-398' mangled-name='type_of_tc_schedule_get_name' visibility='default' elf-symbol-id='type_of_tc_schedule_get_name'/>
    <var-decl name='type_of_tc_schedule_get_output_blocks' type-id='type-id-404' mangled-name='type_of_tc_schedule_get_output_blocks' visibility='default' elf-symbol-id='type_of_tc_schedule_get_output_blocks'/>
    <var-decl name='type_of_tc_schedule_get_producers' type-id='type-id-404' mangled-name='type_of_tc_schedule_get_producers' visibility='default' elf-symbol-id='type_of_tc_schedule_get_producers'/>
    <var-decl name='type_of_tc_schedule_get_program' type-id='type-id-356' mangled-name='type_of_tc_schedule_get_program' visibility='default' elf-symbol-id='type_of_tc_schedule_get_program'/>
    <var-decl name='type_of_tc_schedule_get_sblock' type-id='type-id-346' mangled-name='type_of_tc_schedule_get_sblock' visibility='default' elf-symbol-id='type_of_tc_schedule_get_sblock'/>
    <var-decl name='type_of_tc_schedule_get_trace' type-id='type-id-360' mangled-name='type_of_tc_schedule_get_trace' visibility='default' elf-symbol-id='type_of_tc_schedule_get_trace'/>
    <var-decl name='type_of_tc_schedule_lift_blocks' type-id='type-id-354' mangled-name='type_of_tc_schedule_lift_blocks' visibility='default' elf-symbol-id='type_of_tc_schedule_lift_blocks'/>
    <var-decl name='type_of_tc_schedule_loop_partition' type-id='type-id-394' mangled-name='type_of_tc_schedule_loop_partition' visibility='default' elf-symbol-id='type_of_tc_schedule_loop_partition'/>
    <var-decl name='type_of_tc_schedule_merge' type-id='type-id-352' mangled-name='type_of_tc_schedule_merge' visibility='default' elf-symbol-id='type_of_tc_schedule_merge'/>
    <var-decl name='type_of_tc_schedule_pack' type-id='type-id-380' mangled-name='type_of_tc_schedule_pack' visibility='default' elf-symbol-id='type_of_tc_schedule_pack'/>
    <var-decl name='type_of_tc_schedule_pad_einsum' type-id='type-id-372' mangled-name='type_of_tc_schedule_pad_einsum' visibility='default' elf-symbol-id='type_of_tc_schedule_pad_einsum'/>
    <var-decl name='type_of_tc_schedule_parallel' type-id='type-id-362' mangled-name='type_of_tc_schedule_parallel' visibility='default' elf-symbol-id='type_of_tc_schedule_parallel'/>
    <var-decl name='type_of_tc_schedule_precompute' type-id='type-id-362' mangled-name='type_of_tc_schedule_precompute' visibility='default' elf-symbol-id='type_of_tc_schedule_precompute'/>
    <var-decl name='type_of_tc_schedule_prefetch' type-id='type-id-368' mangled-name='type_of_tc_schedule_prefetch' visibility='default' elf-symbol-id='type_of_tc_schedule_prefetch'/>
    <var-decl name='type_of_tc_schedule_read_ahead' type-id='type-id-382' mangled-name='type_of_tc_schedule_read_ahead' visibility='default' elf-symbol-id='type_of_tc_schedule_read_ahead'/>
    <var-decl name='type_of_tc_schedule_reindex' type-id='type-id-366' mangled-name='type_of_tc_schedule_reindex' visibility='default' elf-symbol-id='type_of_tc_schedule_reindex'/>
    <var-decl name='type_of_tc_schedule_release' type-id='type-id-529' mangled-name='type_of_tc_schedule_release' visibility='default' elf-symbol-id='type_of_tc_schedule_release'/>
    <var-decl name='type_of_tc_schedule_reorder' type-id='type-id-350' mangled-name='type_of_tc_schedule_reorder' visibility='default' elf-symbol-id='type_of_tc_schedule_reorder'/>
    <var-decl name='type_of_tc_schedule_replay' type-id='type-id-344' mangled-name='type_of_tc_schedule_replay' visibility='default' elf-symbol-id='type_of_tc_schedule_replay'/>
    <var-decl name='type_of_tc_schedule_retain' type-id='type-id-529' mangled-name='type_of_tc_schedule_retain' visibility='default' elf-symbol-id='type_of_tc_schedule_retain'/>
    <var-decl name='type_of_tc_schedule_reverse_compute_at' type-id='type-id-388' mangled-name='type_of_tc_schedule_reverse_compute_at' visibility='default' elf-symbol-id='type_of_tc_schedule_reverse_compute_at'/>
    <var-decl name='type_of_tc_schedule_reverse_compute_inline' type-id='type-id-362' mangled-name='type_of_tc_schedule_reverse_compute_inline' visibility='default' elf-symbol-id='type_of_tc_schedule_reverse_compute_inline'/>
    <var-decl name='type_of_tc_schedule_rfactor' type-id='type-id-384' mangled-name='type_of_tc_schedule_rfactor' visibility='default' elf-symbol-id='type_of_tc_schedule_rfactor'/>
    <var-decl name='type_of_tc_schedule_rolling_buffer' type-id='type-id-382' mangled-name='type_of_tc_schedule_rolling_buffer' visibility='default' elf-symbol-id='type_of_tc_schedule_rolling_buffer'/>
    <var-decl name='type_of_tc_schedule_set_scope' type-id='type-id-374' mangled-name='type_of_tc_schedule_set_scope' visibility='default' elf-symbol-id='type_of_tc_schedule_set_scope'/>
    <var-decl name='type_of_tc_schedule_specialize' type-id='type-id-400' mangled-name='type_of_tc_schedule_specialize' visibility='default' elf-symbol-id='type_of_tc_schedule_specialize'/>
    <var-decl name='type_of_tc_schedule_split' type-id='type-id-392' mangled-name='type_of_tc_schedule_split' visibility='default' elf-symbol-id='type_of_tc_schedule_split'/>
    <var-decl name='type_of_tc_schedule_spread_prefetch' type-id='type-id-370' mangled-name='type_of_tc_schedule_spread_prefetch' visibility='default' elf-symbol-id='type_of_tc_schedule_spread_prefetch'/>
    <var-decl name='type_of_tc_schedule_storage_align' type-id='type-id-378' mangled-name='type_of_tc_schedule_storage_align' visibility='default' elf-symbol-id='type_of_tc_schedule_storage_align'/>
    <var-decl name='type_of_tc_schedule_tensorize' type-id='type-id-390' mangled-name='type_of_tc_schedule_tensorize' visibility='default' elf-symbol-id='type_of_tc_schedule_tensorize'/>
    <var-decl name='type_of_tc_schedule_transform_block_layout' type-id='type-id-390' mangled-name='type_of_tc_schedule_transform_block_layout' visibility='default' elf-symbol-id='type_of_tc_schedule_transform_block_layout'/>
    <var-decl name='type_of_tc_schedule_transform_layout' type-id='type-id-364' mangled-name='type_of_tc_schedule_transform_layout' visibility='default' elf-symbol-id='type_of_tc_schedule_transform_layout'/>
    <var-decl name='type_of_tc_schedule_unannotate' type-id='type-id-390' mangled-name='type_of_tc_schedule_unannotate' visibility='default' elf-symbol-id='type_of_tc_schedule_unannotate'/>
    <var-decl name='type_of_tc_schedule_unroll' type-id='type-id-362' mangled-name='type_of_tc_schedule_unroll' visibility='default' elf-symbol-id='type_of_tc_schedule_unroll'/>
    <var-decl name='type_of_tc_schedule_vectorize' type-id='type-id-362' mangled-name='type_of_tc_schedule_vectorize' visibility='default' elf-symbol-id='type_of_tc_schedule_vectorize'/>
    <var-decl name='type_of_tc_schedule_work_on' type-id='type-id-342' mangled-name='type_of_tc_schedule_work_on' visibility='default' elf-symbol-id='type_of_tc_schedule_work_on'/>
    <var-decl name='type_of_tc_te_axis' type-id='type-id-435' mangled-name='type_of_tc_te_axis' visibility='default' elf-symbol-id='type_of_tc_te_axis'/>
    <var-decl name='type_of_tc_te_compute' type-id='type-id-229' mangled-name='type_of_tc_te_compute' visibility='default' elf-symbol-id='type_of_tc_te_compute'/>
    <var-decl name='type_of_tc_te_compute_many' type-id='type-id-503' mangled-name='type_of_tc_te_compute_many' visibility='default' elf-symbol-id='type_of_tc_te_compute_many'/>
    <var-decl name='type_of_tc_te_create_prim_func' type-id='type-id-286' mangled-name='type_of_tc_te_create_prim_func' visibility='default' elf-symbol-id='type_of_tc_te_create_prim_func'/>
    <var-decl name='type_of_tc_te_placeholder' type-id='type-id-227' mangled-name='type_of_tc_te_placeholder' visibility='default' elf-symbol-id='type_of_tc_te_placeholder'/>
    <var-decl name='type_of_tc_te_reduce' type-id='type-id-437' mangled-name='type_of_tc_te_reduce' visibility='default' elf-symbol-id='type_of_tc_te_reduce'/>
    <var-decl name='type_of_tc_te_reduce_axis' type-id='type-id-439' mangled-name='type_of_tc_te_reduce_axis' visibility='default' elf-symbol-id='type_of_tc_te_reduce_axis'/>
    <var-decl name='type_of_tc_te_reduce_with' type-id='type-id-505' mangled-name='type_of_tc_te_reduce_with' visibility='default' elf-symbol-id='type_of_tc_te_reduce_with'/>
    <var-decl name='type_of_tc_te_size_var' type-id='type-id-427' mangled-name='type_of_tc_te_size_var' visibility='default' elf-symbol-id='type_of_tc_te_size_var'/>
    <var-decl name='type_of_tc_te_var' type-id='type-id-427' mangled-name='type_of_tc_te_var' visibility='default' elf-symbol-id='type_of_tc_te_var'/>
    <var-decl name='type_of_tc_tensor_copy' type-id='type-id-292' mangled-name='type_of_tc_tensor_copy' visibility='default' elf-symbol-id='type_of_tc_tensor_copy'/>
    <var-decl name='type_of_tc_tensor_create' type-id='type-id-312' mangled-name='type_of_tc_tensor_create' visibility='default' elf-symbol-id='type_of_tc_tensor_create'/>
    <var-decl name='type_of_tc_tensor_dltensor' type-id='type-id-154' mangled-name='type_of_tc_tensor_dltensor' visibility='default' elf-symbol-id='type_of_tc_tensor_dltensor'/>
    <var-decl name='type_of_tc_tensor_from_dlpack' type-id='type-id-290' mangled-name='type_of_tc_tensor_from_dlpack' visibility='default' elf-symbol-id='type_of_tc_tensor_from_dlpack'/>
    <var-decl name='type_of_tc_tensor_release' type-id='type-id-531' mangled-name='type_of_tc_tensor_release' visibility='default' elf-symbol-id='type_of_tc_tensor_release'/>
    <var-decl name='type_of_tc_tensor_retain' type-id='type-id-531' mangled-name='type_of_tc_tensor_retain' visibility='default' elf-symbol-id='type_of_tc_tensor_retain'/>
    <var-decl name='type_of_tc_tensor_to_dlpack' type-id='type-id-410' mangled-name='type_of_tc_tensor_to_dlpack' visibility='default' elf-symbol-id='type_of_tc_tensor_to_dlpack'/>
    <var-decl name='type_of_tc_text_data' type-id='type-id-165' mangled-name='type_of_tc_text_data' visibility='default' elf-symbol-id='type_of_tc_text_data'/>
    <var-decl name='type_of_tc_text_release' type-id='type-id-533' mangled-name='type_of_tc_text_release' visibility='default' elf-symbol-id='type_of_tc_text_release'/>
    <var-decl name='type_of_tc_text_retain' type-id='type-id-533' mangled-name='type_of_tc_text_retain' visibility='default' elf-symbol-id='type_of_tc_text_retain'/>
    <var-decl name='type_of_tc_text_size' type-id='type-id-494' mangled-name='type_of_tc_text_size' visibility='default' elf-symbol-id='type_of_tc_text_size'/>
    <var-decl name='type_of_tc_tuner_ask' type-id='type-id-412' mangled-name='type_of_tc_tuner_ask' visibility='default' elf-symbol-id='type_of_tc_tuner_ask'/>
    <var-decl name='type_of_tc_tuner_create' type-id='type-id-304' mangled-name='type_of_tc_tuner_create' visibility='default' elf-symbol-id='type_of_tc_tuner_create'/>
    <var-decl name='type_of_tc_tuner_get_progress' type-id='type-id-414' mangled-name='type_of_tc_tuner_get_progress' visibility='default' elf-symbol-id='type_of_tc_tuner_get_progress'/>
    <var-decl name='type_of_tc_tuner_release' type-id='type-id-535' mangled-name='type_of_tc_tuner_release' visibility='default' elf-symbol-id='type_of_tc_tuner_release'/>
    <var-decl name='type_of_tc_tuner_retain' type-id='type-id-535' mangled-name='type_of_tc_tuner_retain' visibility='default' elf-symbol-id='type_of_tc_tuner_retain'/>
    <var-decl name='type_of_tc_tuner_tell' type-id='type-id-416' mangled-name='type_of_tc_tuner_tell' visibility='default' elf-symbol-id='type_of_tc_tuner_tell'/>
    <var-decl name='type_of_tc_value_copy' type-id='type-id-282' mangled-name='type_of_tc_value_copy' visibility='default' elf-symbol-id='type_of_tc_value_copy'/>
    <var-decl name='type_of_tc_value_release' type-id='type-id-537' mangled-name='type_of_tc_value_release' visibility='default' elf-symbol-id='type_of_tc_value_release'/>
    <function-type size-in-bits='64' id='type-id-153'>
      <parameter type-id='type-id-216'/>
      <return type-id='type-id-39'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-156'>
      <parameter type-id='type-id-170'/>
      <return type-id='type-id-36'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-158'>
      <parameter type-id='type-id-184'/>
      <return type-id='type-id-36'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-160'>
      <parameter type-id='type-id-186'/>
      <return type-id='type-id-36'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-162'>
      <parameter type-id='type-id-206'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-36'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-164'>
      <parameter type-id='type-id-218'/>
      <return type-id='type-id-36'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-487'>
      <parameter type-id='type-id-179'/>
      <return type-id='type-id-7'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-482'>
      <parameter type-id='type-id-184'/>
      <return type-id='type-id-18'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-484'>
      <parameter type-id='type-id-186'/>
      <parameter type-id='type-id-28'/>
      <return type-id='type-id-18'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-486'>
      <parameter type-id='type-id-21'/>
      <return type-id='type-id-18'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-226'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-59'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-65'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-228'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-59'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-66'/>
      <return type-id='type-id-65'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-230'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-66'/>
      <return type-id='type-id-65'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-239'>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-148'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-241'>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-459'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-243'>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-204'/>
      <parameter type-id='type-id-467'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-245'>
      <parameter type-id='type-id-172'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-247'>
      <parameter type-id='type-id-181'/>
      <parameter type-id='type-id-236'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-249'>
      <parameter type-id='type-id-186'/>
      <parameter type-id='type-id-475'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-251'>
      <parameter type-id='type-id-188'/>
      <parameter type-id='type-id-222'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-28'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-253'>
      <parameter type-id='type-id-188'/>
      <parameter type-id='type-id-455'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-255'>
      <parameter type-id='type-id-188'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-167'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-257'>
      <parameter type-id='type-id-188'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-50'/>
      <parameter type-id='type-id-472'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-259'>
      <parameter type-id='type-id-188'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-28'/>
      <parameter type-id='type-id-28'/>
      <parameter type-id='type-id-28'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-261'>
      <parameter type-id='type-id-188'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-463'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-263'>
      <parameter type-id='type-id-196'/>
      <parameter type-id='type-id-200'/>
      <parameter type-id='type-id-467'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-265'>
      <parameter type-id='type-id-196'/>
      <parameter type-id='type-id-475'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-267'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-269'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-167'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-271'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-462'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-273'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-481'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-275'>
      <parameter type-id='type-id-202'/>
      <parameter type-id='type-id-546'/>
      <parameter type-id='type-id-224'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-277'>
      <parameter type-id='type-id-206'/>
      <parameter type-id='type-id-206'/>
      <parameter type-id='type-id-223'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-279'>
      <parameter type-id='type-id-206'/>
      <parameter type-id='type-id-475'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-281'>
      <parameter type-id='type-id-222'/>
      <parameter type-id='type-id-480'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-417'>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-283'>
      <parameter type-id='type-id-234'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-285'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-214'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-467'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-287'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-467'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-289'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-150'/>
      <parameter type-id='type-id-473'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-311'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-12'/>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-50'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-473'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-313'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-237'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-315'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-469'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-317'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-469'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-291'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-39'/>
      <parameter type-id='type-id-39'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-293'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-192'/>
      <parameter type-id='type-id-461'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-295'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-146'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-297'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-454'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-299'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-190'/>
      <parameter type-id='type-id-192'/>
      <parameter type-id='type-id-461'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-301'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-206'/>
      <parameter type-id='type-id-176'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-475'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-303'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-206'/>
      <parameter type-id='type-id-176'/>
      <parameter type-id='type-id-220'/>
      <parameter type-id='type-id-479'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-305'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-206'/>
      <parameter type-id='type-id-176'/>
      <parameter type-id='type-id-461'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-307'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-206'/>
      <parameter type-id='type-id-176'/>
      <parameter type-id='type-id-471'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-319'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-309'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-460'/>
      <parameter type-id='type-id-206'/>
      <parameter type-id='type-id-176'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-222'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-223'/>
      <parameter type-id='type-id-475'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-321'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-148'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-323'>
      <parameter type-id='type-id-235'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-192'/>
      <parameter type-id='type-id-461'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-419'>
      <parameter type-id='type-id-92'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-539'/>
      <parameter type-id='type-id-454'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-325'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-222'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-174'/>
      <parameter type-id='type-id-224'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-327'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-222'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-174'/>
      <parameter type-id='type-id-480'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-329'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-222'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-480'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-331'>
      <parameter type-id='type-id-146'/>
      <parameter type-id='type-id-468'/>
      <parameter type-id='type-id-222'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-333'>
      <parameter type-id='type-id-460'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-454'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-335'>
      <parameter type-id='type-id-460'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-454'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-337'>
      <parameter type-id='type-id-466'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-467'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-339'>
      <parameter type-id='type-id-468'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-341'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-343'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-345'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-225'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-347'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-211'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-457'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-224'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-349'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-194'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-351'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-194'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-456'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-361'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-389'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-110'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-401'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-84'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-363'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-367'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-110'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-369'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-110'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-110'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-365'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-225'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-399'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-84'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-224'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-371'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-50'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-391'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-110'/>
      <parameter type-id='type-id-50'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-456'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-393'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-110'/>
      <parameter type-id='type-id-50'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-456'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-224'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-381'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-110'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-373'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-375'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-225'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-387'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-110'/>
      <parameter type-id='type-id-18'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-377'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-379'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-110'/>
      <parameter type-id='type-id-225'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-383'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-110'/>
      <parameter type-id='type-id-225'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-385'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-85'/>
      <parameter type-id='type-id-110'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-224'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-395'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-110'/>
      <parameter type-id='type-id-225'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-403'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-84'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-224'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-405'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-84'/>
      <parameter type-id='type-id-456'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-407'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-84'/>
      <parameter type-id='type-id-456'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-224'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-397'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-110'/>
      <parameter type-id='type-id-475'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-353'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-224'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-355'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-467'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-357'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-471'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-359'>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-475'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-409'>
      <parameter type-id='type-id-147'/>
      <parameter type-id='type-id-151'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-415'>
      <parameter type-id='type-id-478'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-411'>
      <parameter type-id='type-id-478'/>
      <parameter type-id='type-id-476'/>
      <parameter type-id='type-id-475'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-413'>
      <parameter type-id='type-id-478'/>
      <parameter type-id='type-id-477'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-421'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-222'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-480'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-422'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-459'/>
      <return type-id='type-id-238'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-424'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-426'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-428'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-59'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-430'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-2'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-440'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-432'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-59'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-434'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-66'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-436'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-66'/>
      <parameter type-id='type-id-59'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-66'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-438'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-66'/>
      <parameter type-id='type-id-66'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-442'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-23'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-444'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-65'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-446'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-65'/>
      <parameter type-id='type-id-59'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-448'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-65'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-450'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-66'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-66'/>
      <return type-id='type-id-66'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-495'>
      <return type-id='type-id-26'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-489'>
      <parameter type-id='type-id-170'/>
      <return type-id='type-id-30'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-491'>
      <parameter type-id='type-id-206'/>
      <return type-id='type-id-30'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-493'>
      <parameter type-id='type-id-218'/>
      <return type-id='type-id-30'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-497'>
      <parameter type-id='type-id-149'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-498'>
      <parameter type-id='type-id-65'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-500'>
      <parameter type-id='type-id-233'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-502'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-59'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-59'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-232'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-504'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-208'/>
      <parameter type-id='type-id-59'/>
      <parameter type-id='type-id-59'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-66'/>
      <parameter type-id='type-id-453'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-506'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-65'/>
      <parameter type-id='type-id-59'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-66'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-508'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-66'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-510'>
      <parameter type-id='type-id-233'/>
      <parameter type-id='type-id-66'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-512'>
      <parameter type-id='type-id-235'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-514'>
      <parameter type-id='type-id-238'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-516'>
      <parameter type-id='type-id-66'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-518'>
      <parameter type-id='type-id-146'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-520'>
      <parameter type-id='type-id-458'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-522'>
      <parameter type-id='type-id-460'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-524'>
      <parameter type-id='type-id-464'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-526'>
      <parameter type-id='type-id-468'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-528'>
      <parameter type-id='type-id-470'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-530'>
      <parameter type-id='type-id-147'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-532'>
      <parameter type-id='type-id-474'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-534'>
      <parameter type-id='type-id-478'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-536'>
      <parameter type-id='type-id-480'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-538'>
      <parameter type-id='type-id-21'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-540'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-541'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-18'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-542'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-133'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-18'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-543'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-544'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-545'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-21'/>
    </function-type>
  </abi-instr>
</abi-corpus>
