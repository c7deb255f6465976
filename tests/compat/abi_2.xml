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
    <elf-symbol name='type_of_tc_function_run' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_function_workspace_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_array_param' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_assert' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_atomic' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_binary' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_break' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_buffer_argument' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_call' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_call_packed' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_cast' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_continue' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_else' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_end' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_evaluate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_extent' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_finish' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_float' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_for' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_for_steps' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_if' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_int' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_let' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_local' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_of_tc_ir_lookup' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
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
    <class-decl name='tc_compile_options' size-in-bits='1152' is-struct='yes' visibility='default' id='type-id-33'>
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
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='on_progress' type-id='type-id-38' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_constant' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-39'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='type-id-40' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_context_options' size-in-bits='576' is-struct='yes' visibility='default' id='type-id-41'>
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
        <var-decl name='allocate' type-id='type-id-42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='deallocate' type-id='type-id-43' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='parallel_for' type-id='type-id-44' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='should_stop' type-id='type-id-32' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_definition' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-45'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='type-id-36' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_device_info' size-in-bits='640' is-struct='yes' visibility='default' id='type-id-46'>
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
    <class-decl name='tc_function_info' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-47'>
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
    <class-decl name='tc_load_options' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-48'>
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
    <class-decl name='tc_model_dim' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-49'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='extent' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_model_example' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-50'>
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
        <var-decl name='shape' type-id='type-id-51' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='data' type-id='type-id-21' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_model_options' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-52'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dims' type-id='type-id-53' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='num_dims' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='examples' type-id='type-id-54' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='num_examples' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='else_guesses' type-id='type-id-55' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='num_else_guesses' type-id='type-id-30' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_module_info' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-56'>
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
    <class-decl name='tc_param_info' size-in-bits='2432' is-struct='yes' visibility='default' id='type-id-57'>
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
      <data-member access='public' layout-offset-in-bits='2368'>
        <var-decl name='is_shaped_by_data' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_parse_options' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-58'>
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
        <var-decl name='definitions' type-id='type-id-59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='num_definitions' type-id='type-id-30' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_reducer' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-60'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='left' type-id='type-id-61' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='right' type-id='type-id-61' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='combined' type-id='type-id-61' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='identity' type-id='type-id-61' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_schedule_arg' size-in-bits='384' is-struct='yes' visibility='default' id='type-id-62'>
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
        <var-decl name='items' type-id='type-id-63' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_size' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-64'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='type-id-7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_stage_info' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-65'>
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
    <class-decl name='tc_te_param' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-66'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tensor' type-id='type-id-67' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='var' type-id='type-id-68' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_trial_info' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-69'>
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
    <class-decl name='tc_tune_options' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-70'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='function' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sizes' type-id='type-id-71' visibility='default'/>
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
    <class-decl name='tc_tune_progress' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-72'>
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
    <class-decl name='tc_value' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-73'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tag' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='type-id-26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='as' type-id='type-id-74' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tc_variant_info' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-75'>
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
    <typedef-decl name='DLManagedTensorVersioned' type-id='type-id-19' id='type-id-76'/>
    <typedef-decl name='DLPackVersion' type-id='type-id-25' id='type-id-20'/>
    <typedef-decl name='DLTensor' type-id='type-id-27' id='type-id-24'/>
    <typedef-decl name='__int32_t' type-id='type-id-6' id='type-id-77'/>
    <typedef-decl name='__int64_t' type-id='type-id-11' id='type-id-78'/>
    <typedef-decl name='__uint16_t' type-id='type-id-79' id='type-id-80'/>
    <typedef-decl name='__uint32_t' type-id='type-id-81' id='type-id-82'/>
    <typedef-decl name='__uint64_t' type-id='type-id-9' id='type-id-83'/>
    <typedef-decl name='__uint8_t' type-id='type-id-84' id='type-id-85'/>
    <typedef-decl name='int32_t' type-id='type-id-77' id='type-id-18'/>
    <typedef-decl name='int64_t' type-id='type-id-78' id='type-id-7'/>
    <typedef-decl name='size_t' type-id='type-id-9' id='type-id-30'/>
    <typedef-decl name='tc_block' type-id='type-id-86' id='type-id-87'/>
    <typedef-decl name='tc_buffer' type-id='type-id-88' id='type-id-89'/>
    <typedef-decl name='tc_builder' type-id='type-id-90' id='type-id-91'/>
    <typedef-decl name='tc_call_options' type-id='type-id-29' id='type-id-92'/>
    <typedef-decl name='tc_callback' type-id='type-id-93' id='type-id-94'/>
    <typedef-decl name='tc_compile_options' type-id='type-id-33' id='type-id-95'/>
    <typedef-decl name='tc_constant' type-id='type-id-39' id='type-id-96'/>
    <typedef-decl name='tc_context' type-id='type-id-97' id='type-id-98'/>
    <typedef-decl name='tc_context_options' type-id='type-id-41' id='type-id-99'/>
    <typedef-decl name='tc_definition' type-id='type-id-45' id='type-id-100'/>
    <typedef-decl name='tc_device_info' type-id='type-id-46' id='type-id-101'/>
    <typedef-decl name='tc_error' type-id='type-id-102' id='type-id-103'/>
    <typedef-decl name='tc_expr' type-id='type-id-104' id='type-id-105'/>
    <typedef-decl name='tc_function' type-id='type-id-106' id='type-id-107'/>
    <typedef-decl name='tc_function_info' type-id='type-id-47' id='type-id-108'/>
    <typedef-decl name='tc_linked_module' type-id='type-id-109' id='type-id-110'/>
    <typedef-decl name='tc_load_options' type-id='type-id-48' id='type-id-111'/>
    <typedef-decl name='tc_loop' type-id='type-id-86' id='type-id-112'/>
    <typedef-decl name='tc_loop_or_block' type-id='type-id-7' id='type-id-86'/>
    <typedef-decl name='tc_model' type-id='type-id-113' id='type-id-114'/>
    <typedef-decl name='tc_model_dim' type-id='type-id-49' id='type-id-115'/>
    <typedef-decl name='tc_model_example' type-id='type-id-50' id='type-id-116'/>
    <typedef-decl name='tc_model_options' type-id='type-id-52' id='type-id-117'/>
    <typedef-decl name='tc_module' type-id='type-id-118' id='type-id-119'/>
    <typedef-decl name='tc_module_info' type-id='type-id-56' id='type-id-120'/>
    <typedef-decl name='tc_param_info' type-id='type-id-57' id='type-id-121'/>
    <typedef-decl name='tc_parse_options' type-id='type-id-58' id='type-id-122'/>
    <typedef-decl name='tc_program' type-id='type-id-123' id='type-id-124'/>
    <typedef-decl name='tc_queue' type-id='type-id-125' id='type-id-126'/>
    <typedef-decl name='tc_reducer' type-id='type-id-60' id='type-id-127'/>
    <typedef-decl name='tc_schedule' type-id='type-id-128' id='type-id-129'/>
    <typedef-decl name='tc_schedule_arg' type-id='type-id-62' id='type-id-130'/>
    <typedef-decl name='tc_should_stop' type-id='type-id-131' id='type-id-32'/>
    <typedef-decl name='tc_size' type-id='type-id-64' id='type-id-132'/>
    <typedef-decl name='tc_stage_info' type-id='type-id-65' id='type-id-133'/>
    <typedef-decl name='tc_task' type-id='type-id-134' id='type-id-135'/>
    <typedef-decl name='tc_te_param' type-id='type-id-66' id='type-id-136'/>
    <typedef-decl name='tc_tensor' type-id='type-id-137' id='type-id-138'/>
    <typedef-decl name='tc_text' type-id='type-id-139' id='type-id-140'/>
    <typedef-decl name='tc_trial_info' type-id='type-id-69' id='type-id-141'/>
    <typedef-decl name='tc_tune_options' type-id='type-id-70' id='type-id-142'/>
    <typedef-decl name='tc_tune_progress' type-id='type-id-72' id='type-id-143'/>
    <typedef-decl name='tc_tuner' type-id='type-id-144' id='type-id-145'/>
    <typedef-decl name='tc_value' type-id='type-id-73' id='type-id-146'/>
    <typedef-decl name='tc_variant_info' type-id='type-id-75' id='type-id-147'/>
    <typedef-decl name='uint16_t' type-id='type-id-80' id='type-id-15'/>
    <typedef-decl name='uint32_t' type-id='type-id-82' id='type-id-26'/>
    <typedef-decl name='uint64_t' type-id='type-id-83' id='type-id-23'/>
    <typedef-decl name='uint8_t' type-id='type-id-85' id='type-id-14'/>
    <union-decl name='__anonymous_union__' size-in-bits='64' is-anonymous='yes' visibility='default' id='type-id-74'>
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
        <var-decl name='function' type-id='type-id-148' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='dltensor' type-id='type-id-40' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='tensor' type-id='type-id-149' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='type-id-5'/>
    <type-decl name='unsigned char' size-in-bits='8' id='type-id-84'/>
    <type-decl name='unsigned int' size-in-bits='32' id='type-id-81'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-9'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='type-id-79'/>
    <pointer-type-def type-id='type-id-16' size-in-bits='64' id='type-id-150'/>
    <pointer-type-def type-id='type-id-19' size-in-bits='64' id='type-id-151'/>
    <pointer-type-def type-id='type-id-76' size-in-bits='64' id='type-id-152'/>
    <pointer-type-def type-id='type-id-152' size-in-bits='64' id='type-id-153'/>
    <qualified-type-def type-id='type-id-24' const='yes' id='type-id-154'/>
    <pointer-type-def type-id='type-id-154' size-in-bits='64' id='type-id-40'/>
    <pointer-type-def type-id='type-id-155' size-in-bits='64' id='type-id-156'/>
    <qualified-type-def type-id='type-id-1' const='yes' id='type-id-157'/>
    <pointer-type-def type-id='type-id-157' size-in-bits='64' id='type-id-36'/>
    <pointer-type-def type-id='type-id-158' size-in-bits='64' id='type-id-159'/>
    <pointer-type-def type-id='type-id-160' size-in-bits='64' id='type-id-161'/>
    <pointer-type-def type-id='type-id-162' size-in-bits='64' id='type-id-163'/>
    <pointer-type-def type-id='type-id-164' size-in-bits='64' id='type-id-165'/>
    <pointer-type-def type-id='type-id-166' size-in-bits='64' id='type-id-167'/>
    <qualified-type-def type-id='type-id-36' const='yes' id='type-id-168'/>
    <pointer-type-def type-id='type-id-168' size-in-bits='64' id='type-id-34'/>
    <pointer-type-def type-id='type-id-36' size-in-bits='64' id='type-id-169'/>
    <qualified-type-def type-id='type-id-18' const='yes' id='type-id-170'/>
    <pointer-type-def type-id='type-id-170' size-in-bits='64' id='type-id-55'/>
    <qualified-type-def type-id='type-id-7' const='yes' id='type-id-171'/>
    <pointer-type-def type-id='type-id-171' size-in-bits='64' id='type-id-51'/>
    <qualified-type-def type-id='type-id-89' const='yes' id='type-id-172'/>
    <pointer-type-def type-id='type-id-172' size-in-bits='64' id='type-id-173'/>
    <qualified-type-def type-id='type-id-91' const='yes' id='type-id-174'/>
    <pointer-type-def type-id='type-id-174' size-in-bits='64' id='type-id-175'/>
    <qualified-type-def type-id='type-id-92' const='yes' id='type-id-176'/>
    <pointer-type-def type-id='type-id-176' size-in-bits='64' id='type-id-177'/>
    <qualified-type-def type-id='type-id-95' const='yes' id='type-id-178'/>
    <pointer-type-def type-id='type-id-178' size-in-bits='64' id='type-id-179'/>
    <qualified-type-def type-id='type-id-96' const='yes' id='type-id-180'/>
    <pointer-type-def type-id='type-id-180' size-in-bits='64' id='type-id-35'/>
    <qualified-type-def type-id='type-id-98' const='yes' id='type-id-181'/>
    <pointer-type-def type-id='type-id-181' size-in-bits='64' id='type-id-182'/>
    <qualified-type-def type-id='type-id-99' const='yes' id='type-id-183'/>
    <pointer-type-def type-id='type-id-183' size-in-bits='64' id='type-id-184'/>
    <qualified-type-def type-id='type-id-100' const='yes' id='type-id-185'/>
    <pointer-type-def type-id='type-id-185' size-in-bits='64' id='type-id-59'/>
    <qualified-type-def type-id='type-id-103' const='yes' id='type-id-186'/>
    <pointer-type-def type-id='type-id-186' size-in-bits='64' id='type-id-187'/>
    <qualified-type-def type-id='type-id-105' const='yes' id='type-id-188'/>
    <pointer-type-def type-id='type-id-188' size-in-bits='64' id='type-id-189'/>
    <qualified-type-def type-id='type-id-107' const='yes' id='type-id-190'/>
    <pointer-type-def type-id='type-id-190' size-in-bits='64' id='type-id-191'/>
    <qualified-type-def type-id='type-id-110' const='yes' id='type-id-192'/>
    <pointer-type-def type-id='type-id-192' size-in-bits='64' id='type-id-193'/>
    <qualified-type-def type-id='type-id-111' const='yes' id='type-id-194'/>
    <pointer-type-def type-id='type-id-194' size-in-bits='64' id='type-id-195'/>
    <qualified-type-def type-id='type-id-112' const='yes' id='type-id-196'/>
    <pointer-type-def type-id='type-id-196' size-in-bits='64' id='type-id-197'/>
    <qualified-type-def type-id='type-id-114' const='yes' id='type-id-198'/>
    <pointer-type-def type-id='type-id-198' size-in-bits='64' id='type-id-199'/>
    <qualified-type-def type-id='type-id-115' const='yes' id='type-id-200'/>
    <pointer-type-def type-id='type-id-200' size-in-bits='64' id='type-id-53'/>
    <qualified-type-def type-id='type-id-116' const='yes' id='type-id-201'/>
    <pointer-type-def type-id='type-id-201' size-in-bits='64' id='type-id-54'/>
    <qualified-type-def type-id='type-id-117' const='yes' id='type-id-202'/>
    <pointer-type-def type-id='type-id-202' size-in-bits='64' id='type-id-203'/>
    <qualified-type-def type-id='type-id-119' const='yes' id='type-id-204'/>
    <pointer-type-def type-id='type-id-204' size-in-bits='64' id='type-id-205'/>
    <qualified-type-def type-id='type-id-122' const='yes' id='type-id-206'/>
    <pointer-type-def type-id='type-id-206' size-in-bits='64' id='type-id-207'/>
    <qualified-type-def type-id='type-id-124' const='yes' id='type-id-208'/>
    <pointer-type-def type-id='type-id-208' size-in-bits='64' id='type-id-209'/>
    <qualified-type-def type-id='type-id-127' const='yes' id='type-id-210'/>
    <pointer-type-def type-id='type-id-210' size-in-bits='64' id='type-id-211'/>
    <qualified-type-def type-id='type-id-62' const='yes' id='type-id-212'/>
    <qualified-type-def type-id='type-id-130' const='yes' id='type-id-213'/>
    <pointer-type-def type-id='type-id-212' size-in-bits='64' id='type-id-63'/>
    <pointer-type-def type-id='type-id-213' size-in-bits='64' id='type-id-214'/>
    <qualified-type-def type-id='type-id-132' const='yes' id='type-id-215'/>
    <pointer-type-def type-id='type-id-215' size-in-bits='64' id='type-id-71'/>
    <qualified-type-def type-id='type-id-136' const='yes' id='type-id-216'/>
    <pointer-type-def type-id='type-id-216' size-in-bits='64' id='type-id-217'/>
    <qualified-type-def type-id='type-id-138' const='yes' id='type-id-218'/>
    <pointer-type-def type-id='type-id-218' size-in-bits='64' id='type-id-219'/>
    <qualified-type-def type-id='type-id-140' const='yes' id='type-id-220'/>
    <pointer-type-def type-id='type-id-220' size-in-bits='64' id='type-id-221'/>
    <qualified-type-def type-id='type-id-142' const='yes' id='type-id-222'/>
    <pointer-type-def type-id='type-id-222' size-in-bits='64' id='type-id-223'/>
    <qualified-type-def type-id='type-id-146' const='yes' id='type-id-224'/>
    <pointer-type-def type-id='type-id-224' size-in-bits='64' id='type-id-225'/>
    <pointer-type-def type-id='type-id-2' size-in-bits='64' id='type-id-31'/>
    <pointer-type-def type-id='type-id-18' size-in-bits='64' id='type-id-226'/>
    <pointer-type-def type-id='type-id-7' size-in-bits='64' id='type-id-28'/>
    <pointer-type-def type-id='type-id-30' size-in-bits='64' id='type-id-227'/>
    <pointer-type-def type-id='type-id-87' size-in-bits='64' id='type-id-228'/>
    <pointer-type-def type-id='type-id-89' size-in-bits='64' id='type-id-67'/>
    <pointer-type-def type-id='type-id-229' size-in-bits='64' id='type-id-230'/>
    <pointer-type-def type-id='type-id-231' size-in-bits='64' id='type-id-232'/>
    <pointer-type-def type-id='type-id-233' size-in-bits='64' id='type-id-234'/>
    <pointer-type-def type-id='type-id-67' size-in-bits='64' id='type-id-235'/>
    <pointer-type-def type-id='type-id-91' size-in-bits='64' id='type-id-236'/>
    <pointer-type-def type-id='type-id-236' size-in-bits='64' id='type-id-237'/>
    <pointer-type-def type-id='type-id-98' size-in-bits='64' id='type-id-238'/>
    <pointer-type-def type-id='type-id-238' size-in-bits='64' id='type-id-239'/>
    <pointer-type-def type-id='type-id-101' size-in-bits='64' id='type-id-240'/>
    <pointer-type-def type-id='type-id-103' size-in-bits='64' id='type-id-241'/>
    <pointer-type-def type-id='type-id-242' size-in-bits='64' id='type-id-243'/>
    <pointer-type-def type-id='type-id-244' size-in-bits='64' id='type-id-245'/>
    <pointer-type-def type-id='type-id-246' size-in-bits='64' id='type-id-247'/>
    <pointer-type-def type-id='type-id-248' size-in-bits='64' id='type-id-249'/>
    <pointer-type-def type-id='type-id-250' size-in-bits='64' id='type-id-251'/>
    <pointer-type-def type-id='type-id-252' size-in-bits='64' id='type-id-253'/>
    <pointer-type-def type-id='type-id-254' size-in-bits='64' id='type-id-255'/>
    <pointer-type-def type-id='type-id-256' size-in-bits='64' id='type-id-257'/>
    <pointer-type-def type-id='type-id-258' size-in-bits='64' id='type-id-259'/>
    <pointer-type-def type-id='type-id-260' size-in-bits='64' id='type-id-261'/>
    <pointer-type-def type-id='type-id-262' size-in-bits='64' id='type-id-263'/>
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
    <pointer-type-def type-id='type-id-288' size-in-bits='64' id='type-id-289'/>
    <pointer-type-def type-id='type-id-290' size-in-bits='64' id='type-id-291'/>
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
    <pointer-type-def type-id='type-id-320' size-in-bits='64' id='type-id-321'/>
    <pointer-type-def type-id='type-id-322' size-in-bits='64' id='type-id-323'/>
    <pointer-type-def type-id='type-id-324' size-in-bits='64' id='type-id-325'/>
    <pointer-type-def type-id='type-id-326' size-in-bits='64' id='type-id-327'/>
    <pointer-type-def type-id='type-id-328' size-in-bits='64' id='type-id-329'/>
    <pointer-type-def type-id='type-id-330' size-in-bits='64' id='type-id-331'/>
    <pointer-type-def type-id='type-id-332' size-in-bits='64' id='type-id-333'/>
    <pointer-type-def type-id='type-id-334' size-in-bits='64' id='type-id-335'/>
    <pointer-type-def type-id='type-id-336' size-in-bits='64' id='type-id-337'/>
    <pointer-type-def type-id='type-id-338' size-in-bits='64' id='type-id-339'/>
    <pointer-type-def type-id='type-id-340' size-in-bits='64' id='type-id-341'/>
    <pointer-type-def type-id='type-id-342' size-in-bits='64' id='type-id-343'/>
    <pointer-type-def type-id='type-id-344' size-in-bits='64' id='type-id-345'/>
    <pointer-type-def type-id='type-id-346' size-in-bits='64' id='type-id-347'/>
    <pointer-type-def type-id='type-id-348' size-in-bits='64' id='type-id-349'/>
    <pointer-type-def type-id='type-id-350' size-in-bits='64' id='type-id-351'/>
    <pointer-type-def type-id='type-id-352' size-in-bits='64' id='type-id-353'/>
    <pointer-type-def type-id='type-id-354' size-in-bits='64' id='type-id-355'/>
    <pointer-type-def type-id='type-id-356' size-in-bits='64' id='type-id-357'/>
    <pointer-type-def type-id='type-id-358' size-in-bits='64' id='type-id-359'/>
    <pointer-type-def type-id='type-id-360' size-in-bits='64' id='type-id-361'/>
    <pointer-type-def type-id='type-id-362' size-in-bits='64' id='type-id-363'/>
    <pointer-type-def type-id='type-id-364' size-in-bits='64' id='type-id-365'/>
    <pointer-type-def type-id='type-id-366' size-in-bits='64' id='type-id-367'/>
    <pointer-type-def type-id='type-id-368' size-in-bits='64' id='type-id-369'/>
    <pointer-type-def type-id='type-id-370' size-in-bits='64' id='type-id-371'/>
    <pointer-type-def type-id='type-id-372' size-in-bits='64' id='type-id-373'/>
    <pointer-type-def type-id='type-id-374' size-in-bits='64' id='type-id-375'/>
    <pointer-type-def type-id='type-id-376' size-in-bits='64' id='type-id-377'/>
    <pointer-type-def type-id='type-id-378' size-in-bits='64' id='type-id-379'/>
    <pointer-type-def type-id='type-id-380' size-in-bits='64' id='type-id-381'/>
    <pointer-type-def type-id='type-id-382' size-in-bits='64' id='type-id-383'/>
    <pointer-type-def type-id='type-id-384' size-in-bits='64' id='type-id-385'/>
    <pointer-type-def type-id='type-id-386' size-in-bits='64' id='type-id-387'/>
    <pointer-type-def type-id='type-id-388' size-in-bits='64' id='type-id-389'/>
    <pointer-type-def type-id='type-id-390' size-in-bits='64' id='type-id-391'/>
    <pointer-type-def type-id='type-id-392' size-in-bits='64' id='type-id-393'/>
    <pointer-type-def type-id='type-id-394' size-in-bits='64' id='type-id-395'/>
    <pointer-type-def type-id='type-id-396' size-in-bits='64' id='type-id-397'/>
    <pointer-type-def type-id='type-id-398' size-in-bits='64' id='type-id-399'/>
    <pointer-type-def type-id='type-id-400' size-in-bits='64' id='type-id-401'/>
    <pointer-type-def type-id='type-id-402' size-in-bits='64' id='type-id-403'/>
    <pointer-type-def type-id='type-id-404' size-in-bits='64' id='type-id-405'/>
    <pointer-type-def type-id='type-id-406' size-in-bits='64' id='type-id-407'/>
    <pointer-type-def type-id='type-id-408' size-in-bits='64' id='type-id-409'/>
    <pointer-type-def type-id='type-id-410' size-in-bits='64' id='type-id-411'/>
    <pointer-type-def type-id='type-id-412' size-in-bits='64' id='type-id-413'/>
    <pointer-type-def type-id='type-id-414' size-in-bits='64' id='type-id-415'/>
    <pointer-type-def type-id='type-id-416' size-in-bits='64' id='type-id-417'/>
    <pointer-type-def type-id='type-id-418' size-in-bits='64' id='type-id-419'/>
    <pointer-type-def type-id='type-id-420' size-in-bits='64' id='type-id-421'/>
    <pointer-type-def type-id='type-id-422' size-in-bits='64' id='type-id-423'/>
    <pointer-type-def type-id='type-id-424' size-in-bits='64' id='type-id-425'/>
    <pointer-type-def type-id='type-id-426' size-in-bits='64' id='type-id-93'/>
    <pointer-type-def type-id='type-id-427' size-in-bits='64' id='type-id-428'/>
    <pointer-type-def type-id='type-id-105' size-in-bits='64' id='type-id-68'/>
    <pointer-type-def type-id='type-id-429' size-in-bits='64' id='type-id-430'/>
    <pointer-type-def type-id='type-id-431' size-in-bits='64' id='type-id-432'/>
    <pointer-type-def type-id='type-id-433' size-in-bits='64' id='type-id-434'/>
    <pointer-type-def type-id='type-id-435' size-in-bits='64' id='type-id-436'/>
    <pointer-type-def type-id='type-id-437' size-in-bits='64' id='type-id-438'/>
    <pointer-type-def type-id='type-id-439' size-in-bits='64' id='type-id-440'/>
    <pointer-type-def type-id='type-id-441' size-in-bits='64' id='type-id-442'/>
    <pointer-type-def type-id='type-id-443' size-in-bits='64' id='type-id-444'/>
    <pointer-type-def type-id='type-id-445' size-in-bits='64' id='type-id-446'/>
    <pointer-type-def type-id='type-id-447' size-in-bits='64' id='type-id-448'/>
    <pointer-type-def type-id='type-id-449' size-in-bits='64' id='type-id-450'/>
    <pointer-type-def type-id='type-id-451' size-in-bits='64' id='type-id-452'/>
    <pointer-type-def type-id='type-id-453' size-in-bits='64' id='type-id-454'/>
    <pointer-type-def type-id='type-id-455' size-in-bits='64' id='type-id-456'/>
    <pointer-type-def type-id='type-id-457' size-in-bits='64' id='type-id-458'/>
    <pointer-type-def type-id='type-id-459' size-in-bits='64' id='type-id-460'/>
    <pointer-type-def type-id='type-id-461' size-in-bits='64' id='type-id-462'/>
    <pointer-type-def type-id='type-id-463' size-in-bits='64' id='type-id-464'/>
    <qualified-type-def type-id='type-id-68' const='yes' id='type-id-465'/>
    <pointer-type-def type-id='type-id-465' size-in-bits='64' id='type-id-61'/>
    <pointer-type-def type-id='type-id-68' size-in-bits='64' id='type-id-466'/>
    <pointer-type-def type-id='type-id-107' size-in-bits='64' id='type-id-148'/>
    <pointer-type-def type-id='type-id-148' size-in-bits='64' id='type-id-467'/>
    <pointer-type-def type-id='type-id-108' size-in-bits='64' id='type-id-468'/>
    <pointer-type-def type-id='type-id-112' size-in-bits='64' id='type-id-469'/>
    <pointer-type-def type-id='type-id-86' size-in-bits='64' id='type-id-470'/>
    <pointer-type-def type-id='type-id-114' size-in-bits='64' id='type-id-471'/>
    <pointer-type-def type-id='type-id-471' size-in-bits='64' id='type-id-472'/>
    <pointer-type-def type-id='type-id-119' size-in-bits='64' id='type-id-473'/>
    <pointer-type-def type-id='type-id-473' size-in-bits='64' id='type-id-474'/>
    <pointer-type-def type-id='type-id-120' size-in-bits='64' id='type-id-475'/>
    <pointer-type-def type-id='type-id-121' size-in-bits='64' id='type-id-476'/>
    <pointer-type-def type-id='type-id-124' size-in-bits='64' id='type-id-477'/>
    <qualified-type-def type-id='type-id-477' const='yes' id='type-id-478'/>
    <pointer-type-def type-id='type-id-478' size-in-bits='64' id='type-id-479'/>
    <pointer-type-def type-id='type-id-477' size-in-bits='64' id='type-id-480'/>
    <pointer-type-def type-id='type-id-126' size-in-bits='64' id='type-id-481'/>
    <pointer-type-def type-id='type-id-481' size-in-bits='64' id='type-id-482'/>
    <pointer-type-def type-id='type-id-129' size-in-bits='64' id='type-id-483'/>
    <pointer-type-def type-id='type-id-483' size-in-bits='64' id='type-id-484'/>
    <pointer-type-def type-id='type-id-133' size-in-bits='64' id='type-id-485'/>
    <pointer-type-def type-id='type-id-138' size-in-bits='64' id='type-id-149'/>
    <pointer-type-def type-id='type-id-149' size-in-bits='64' id='type-id-486'/>
    <pointer-type-def type-id='type-id-140' size-in-bits='64' id='type-id-487'/>
    <pointer-type-def type-id='type-id-487' size-in-bits='64' id='type-id-488'/>
    <pointer-type-def type-id='type-id-141' size-in-bits='64' id='type-id-489'/>
    <pointer-type-def type-id='type-id-143' size-in-bits='64' id='type-id-490'/>
    <pointer-type-def type-id='type-id-145' size-in-bits='64' id='type-id-491'/>
    <pointer-type-def type-id='type-id-491' size-in-bits='64' id='type-id-492'/>
    <pointer-type-def type-id='type-id-146' size-in-bits='64' id='type-id-493'/>
    <pointer-type-def type-id='type-id-147' size-in-bits='64' id='type-id-494'/>
    <pointer-type-def type-id='type-id-495' size-in-bits='64' id='type-id-496'/>
    <pointer-type-def type-id='type-id-497' size-in-bits='64' id='type-id-498'/>
    <pointer-type-def type-id='type-id-499' size-in-bits='64' id='type-id-131'/>
    <pointer-type-def type-id='type-id-500' size-in-bits='64' id='type-id-501'/>
    <pointer-type-def type-id='type-id-502' size-in-bits='64' id='type-id-503'/>
    <pointer-type-def type-id='type-id-504' size-in-bits='64' id='type-id-505'/>
    <pointer-type-def type-id='type-id-506' size-in-bits='64' id='type-id-507'/>
    <pointer-type-def type-id='type-id-508' size-in-bits='64' id='type-id-509'/>
    <pointer-type-def type-id='type-id-510' size-in-bits='64' id='type-id-22'/>
    <pointer-type-def type-id='type-id-511' size-in-bits='64' id='type-id-512'/>
    <pointer-type-def type-id='type-id-513' size-in-bits='64' id='type-id-514'/>
    <pointer-type-def type-id='type-id-515' size-in-bits='64' id='type-id-516'/>
    <pointer-type-def type-id='type-id-517' size-in-bits='64' id='type-id-518'/>
    <pointer-type-def type-id='type-id-519' size-in-bits='64' id='type-id-520'/>
    <pointer-type-def type-id='type-id-521' size-in-bits='64' id='type-id-522'/>
    <pointer-type-def type-id='type-id-523' size-in-bits='64' id='type-id-524'/>
    <pointer-type-def type-id='type-id-525' size-in-bits='64' id='type-id-526'/>
    <pointer-type-def type-id='type-id-527' size-in-bits='64' id='type-id-528'/>
    <pointer-type-def type-id='type-id-529' size-in-bits='64' id='type-id-530'/>
    <pointer-type-def type-id='type-id-531' size-in-bits='64' id='type-id-532'/>
    <pointer-type-def type-id='type-id-533' size-in-bits='64' id='type-id-534'/>
    <pointer-type-def type-id='type-id-535' size-in-bits='64' id='type-id-536'/>
    <pointer-type-def type-id='type-id-537' size-in-bits='64' id='type-id-538'/>
    <pointer-type-def type-id='type-id-539' size-in-bits='64' id='type-id-540'/>
    <pointer-type-def type-id='type-id-541' size-in-bits='64' id='type-id-542'/>
    <pointer-type-def type-id='type-id-543' size-in-bits='64' id='type-id-544'/>
    <pointer-type-def type-id='type-id-545' size-in-bits='64' id='type-id-546'/>
    <pointer-type-def type-id='type-id-547' size-in-bits='64' id='type-id-548'/>
    <pointer-type-def type-id='type-id-549' size-in-bits='64' id='type-id-550'/>
    <pointer-type-def type-id='type-id-551' size-in-bits='64' id='type-id-552'/>
    <pointer-type-def type-id='type-id-553' size-in-bits='64' id='type-id-37'/>
    <pointer-type-def type-id='type-id-554' size-in-bits='64' id='type-id-38'/>
    <pointer-type-def type-id='type-id-555' size-in-bits='64' id='type-id-134'/>
    <pointer-type-def type-id='type-id-556' size-in-bits='64' id='type-id-44'/>
    <pointer-type-def type-id='type-id-557' size-in-bits='64' id='type-id-43'/>
    <pointer-type-def type-id='type-id-558' size-in-bits='64' id='type-id-21'/>
    <pointer-type-def type-id='type-id-559' size-in-bits='64' id='type-id-42'/>
    <pointer-type-def type-id='type-id-21' size-in-bits='64' id='type-id-560'/>
    <class-decl name='tc_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-88'/>
    <class-decl name='tc_builder' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-90'/>
    <class-decl name='tc_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-97'/>
    <class-decl name='tc_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-102'/>
    <class-decl name='tc_expr' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-104'/>
    <class-decl name='tc_function' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-106'/>
    <class-decl name='tc_linked_module' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-109'/>
    <class-decl name='tc_model' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-113'/>
    <class-decl name='tc_module' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-118'/>
    <class-decl name='tc_program' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-123'/>
    <class-decl name='tc_queue' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-125'/>
    <class-decl name='tc_schedule' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-128'/>
    <class-decl name='tc_tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-137'/>
    <class-decl name='tc_text' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-139'/>
    <class-decl name='tc_tuner' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-144'/>
    <type-decl name='void' id='type-id-558'/>
    <var-decl name='type_of_tc_abi_version' type-id='type-id-509' mangled-name='type_of_tc_abi_version' visibility='default' elf-symbol-id='type_of_tc_abi_version'/>
    <var-decl name='type_of_tc_buffer_dtype' type-id='type-id-159' mangled-name='type_of_tc_buffer_dtype' visibility='default' elf-symbol-id='type_of_tc_buffer_dtype'/>
    <var-decl name='type_of_tc_buffer_name' type-id='type-id-159' mangled-name='type_of_tc_buffer_name' visibility='default' elf-symbol-id='type_of_tc_buffer_name'/>
    <var-decl name='type_of_tc_buffer_rank' type-id='type-id-503' mangled-name='type_of_tc_buffer_rank' visibility='default' elf-symbol-id='type_of_tc_buffer_rank'/>
    <var-decl name='type_of_tc_buffer_release' type-id='type-id-512' mangled-name='type_of_tc_buffer_release' visibility='default' elf-symbol-id='type_of_tc_buffer_release'/>
    <var-decl name='type_of_tc_buffer_retain' type-id='type-id-512' mangled-name='type_of_tc_buffer_retain' visibility='default' elf-symbol-id='type_of_tc_buffer_retain'/>
    <var-decl name='type_of_tc_builder_create' type-id='type-id-287' mangled-name='type_of_tc_builder_create' visibility='default' elf-symbol-id='type_of_tc_builder_create'/>
    <var-decl name='type_of_tc_builder_error' type-id='type-id-249' mangled-name='type_of_tc_builder_error' visibility='default' elf-symbol-id='type_of_tc_builder_error'/>
    <var-decl name='type_of_tc_builder_release' type-id='type-id-514' mangled-name='type_of_tc_builder_release' visibility='default' elf-symbol-id='type_of_tc_builder_release'/>
    <var-decl name='type_of_tc_builder_retain' type-id='type-id-514' mangled-name='type_of_tc_builder_retain' visibility='default' elf-symbol-id='type_of_tc_builder_retain'/>
    <var-decl name='type_of_tc_check' type-id='type-id-313' mangled-name='type_of_tc_check' visibility='default' elf-symbol-id='type_of_tc_check'/>
    <var-decl name='type_of_tc_compile' type-id='type-id-309' mangled-name='type_of_tc_compile' visibility='default' elf-symbol-id='type_of_tc_compile'/>
    <var-decl name='type_of_tc_context_add_opencl_device' type-id='type-id-325' mangled-name='type_of_tc_context_add_opencl_device' visibility='default' elf-symbol-id='type_of_tc_context_add_opencl_device'/>
    <var-decl name='type_of_tc_context_create' type-id='type-id-251' mangled-name='type_of_tc_context_create' visibility='default' elf-symbol-id='type_of_tc_context_create'/>
    <var-decl name='type_of_tc_context_get_device' type-id='type-id-317' mangled-name='type_of_tc_context_get_device' visibility='default' elf-symbol-id='type_of_tc_context_get_device'/>
    <var-decl name='type_of_tc_context_get_function' type-id='type-id-301' mangled-name='type_of_tc_context_get_function' visibility='default' elf-symbol-id='type_of_tc_context_get_function'/>
    <var-decl name='type_of_tc_context_num_threads' type-id='type-id-501' mangled-name='type_of_tc_context_num_threads' visibility='default' elf-symbol-id='type_of_tc_context_num_threads'/>
    <var-decl name='type_of_tc_context_release' type-id='type-id-526' mangled-name='type_of_tc_context_release' visibility='default' elf-symbol-id='type_of_tc_context_release'/>
    <var-decl name='type_of_tc_context_retain' type-id='type-id-526' mangled-name='type_of_tc_context_retain' visibility='default' elf-symbol-id='type_of_tc_context_retain'/>
    <var-decl name='type_of_tc_context_set_function' type-id='type-id-299' mangled-name='type_of_tc_context_set_function' visibility='default' elf-symbol-id='type_of_tc_context_set_function'/>
    <var-decl name='type_of_tc_context_set_num_threads' type-id='type-id-323' mangled-name='type_of_tc_context_set_num_threads' visibility='default' elf-symbol-id='type_of_tc_context_set_num_threads'/>
    <var-decl name='type_of_tc_device_parse' type-id='type-id-243' mangled-name='type_of_tc_device_parse' visibility='default' elf-symbol-id='type_of_tc_device_parse'/>
    <var-decl name='type_of_tc_emit' type-id='type-id-305' mangled-name='type_of_tc_emit' visibility='default' elf-symbol-id='type_of_tc_emit'/>
    <var-decl name='type_of_tc_error_code' type-id='type-id-496' mangled-name='type_of_tc_error_code' visibility='default' elf-symbol-id='type_of_tc_error_code'/>
    <var-decl name='type_of_tc_error_create' type-id='type-id-423' mangled-name='type_of_tc_error_create' visibility='default' elf-symbol-id='type_of_tc_error_create'/>
    <var-decl name='type_of_tc_error_message' type-id='type-id-161' mangled-name='type_of_tc_error_message' visibility='default' elf-symbol-id='type_of_tc_error_message'/>
    <var-decl name='type_of_tc_error_release' type-id='type-id-528' mangled-name='type_of_tc_error_release' visibility='default' elf-symbol-id='type_of_tc_error_release'/>
    <var-decl name='type_of_tc_expr_as_int' type-id='type-id-498' mangled-name='type_of_tc_expr_as_int' visibility='default' elf-symbol-id='type_of_tc_expr_as_int'/>
    <var-decl name='type_of_tc_expr_dtype' type-id='type-id-163' mangled-name='type_of_tc_expr_dtype' visibility='default' elf-symbol-id='type_of_tc_expr_dtype'/>
    <var-decl name='type_of_tc_expr_print' type-id='type-id-253' mangled-name='type_of_tc_expr_print' visibility='default' elf-symbol-id='type_of_tc_expr_print'/>
    <var-decl name='type_of_tc_expr_release' type-id='type-id-530' mangled-name='type_of_tc_expr_release' visibility='default' elf-symbol-id='type_of_tc_expr_release'/>
    <var-decl name='type_of_tc_expr_retain' type-id='type-id-530' mangled-name='type_of_tc_expr_retain' visibility='default' elf-symbol-id='type_of_tc_expr_retain'/>
    <var-decl name='type_of_tc_function_call' type-id='type-id-333' mangled-name='type_of_tc_function_call' visibility='default' elf-symbol-id='type_of_tc_function_call'/>
    <var-decl name='type_of_tc_function_call_with' type-id='type-id-331' mangled-name='type_of_tc_function_call_with' visibility='default' elf-symbol-id='type_of_tc_function_call_with'/>
    <var-decl name='type_of_tc_function_create' type-id='type-id-425' mangled-name='type_of_tc_function_create' visibility='default' elf-symbol-id='type_of_tc_function_create'/>
    <var-decl name='type_of_tc_function_enqueue' type-id='type-id-335' mangled-name='type_of_tc_function_enqueue' visibility='default' elf-symbol-id='type_of_tc_function_enqueue'/>
    <var-decl name='type_of_tc_function_get_info' type-id='type-id-257' mangled-name='type_of_tc_function_get_info' visibility='default' elf-symbol-id='type_of_tc_function_get_info'/>
    <var-decl name='type_of_tc_function_get_layout' type-id='type-id-263' mangled-name='type_of_tc_function_get_layout' visibility='default' elf-symbol-id='type_of_tc_function_get_layout'/>
    <var-decl name='type_of_tc_function_get_param' type-id='type-id-265' mangled-name='type_of_tc_function_get_param' visibility='default' elf-symbol-id='type_of_tc_function_get_param'/>
    <var-decl name='type_of_tc_function_get_size_name' type-id='type-id-259' mangled-name='type_of_tc_function_get_size_name' visibility='default' elf-symbol-id='type_of_tc_function_get_size_name'/>
    <var-decl name='type_of_tc_function_get_stage' type-id='type-id-261' mangled-name='type_of_tc_function_get_stage' visibility='default' elf-symbol-id='type_of_tc_function_get_stage'/>
    <var-decl name='type_of_tc_function_infer_sizes' type-id='type-id-255' mangled-name='type_of_tc_function_infer_sizes' visibility='default' elf-symbol-id='type_of_tc_function_infer_sizes'/>
    <var-decl name='type_of_tc_function_release' type-id='type-id-532' mangled-name='type_of_tc_function_release' visibility='default' elf-symbol-id='type_of_tc_function_release'/>
    <var-decl name='type_of_tc_function_retain' type-id='type-id-532' mangled-name='type_of_tc_function_retain' visibility='default' elf-symbol-id='type_of_tc_function_retain'/>
    <var-decl name='type_of_tc_function_run' type-id='type-id-337' mangled-name='type_of_tc_function_run' visibility='default' elf-symbol-id='type_of_tc_function_run'/>
    <var-decl name='type_of_tc_function_workspace_size' type-id='type-id-329' mangled-name='type_of_tc_function_workspace_size' visibility='default' elf-symbol-id='type_of_tc_function_workspace_size'/>
    <var-decl name='type_of_tc_ir_array_param' type-id='type-id-230' mangled-name='type_of_tc_ir_array_param' visibility='default' elf-symbol-id='type_of_tc_ir_array_param'/>
    <var-decl name='type_of_tc_ir_assert' type-id='type-id-524' mangled-name='type_of_tc_ir_assert' visibility='default' elf-symbol-id='type_of_tc_ir_assert'/>
    <var-decl name='type_of_tc_ir_atomic' type-id='type-id-442' mangled-name='type_of_tc_ir_atomic' visibility='default' elf-symbol-id='type_of_tc_ir_atomic'/>
    <var-decl name='type_of_tc_ir_binary' type-id='type-id-464' mangled-name='type_of_tc_ir_binary' visibility='default' elf-symbol-id='type_of_tc_ir_binary'/>
    <var-decl name='type_of_tc_ir_break' type-id='type-id-514' mangled-name='type_of_tc_ir_break' visibility='default' elf-symbol-id='type_of_tc_ir_break'/>
    <var-decl name='type_of_tc_ir_buffer_argument' type-id='type-id-456' mangled-name='type_of_tc_ir_buffer_argument' visibility='default' elf-symbol-id='type_of_tc_ir_buffer_argument'/>
    <var-decl name='type_of_tc_ir_call' type-id='type-id-454' mangled-name='type_of_tc_ir_call' visibility='default' elf-symbol-id='type_of_tc_ir_call'/>
    <var-decl name='type_of_tc_ir_call_packed' type-id='type-id-434' mangled-name='type_of_tc_ir_call_packed' visibility='default' elf-symbol-id='type_of_tc_ir_call_packed'/>
    <var-decl name='type_of_tc_ir_cast' type-id='type-id-440' mangled-name='type_of_tc_ir_cast' visibility='default' elf-symbol-id='type_of_tc_ir_cast'/>
    <var-decl name='type_of_tc_ir_continue' type-id='type-id-514' mangled-name='type_of_tc_ir_continue' visibility='default' elf-symbol-id='type_of_tc_ir_continue'/>
    <var-decl name='type_of_tc_ir_else' type-id='type-id-514' mangled-name='type_of_tc_ir_else' visibility='default' elf-symbol-id='type_of_tc_ir_else'/>
    <var-decl name='type_of_tc_ir_end' type-id='type-id-514' mangled-name='type_of_tc_ir_end' visibility='default' elf-symbol-id='type_of_tc_ir_end'/>
    <var-decl name='type_of_tc_ir_evaluate' type-id='type-id-522' mangled-name='type_of_tc_ir_evaluate' visibility='default' elf-symbol-id='type_of_tc_ir_evaluate'/>
    <var-decl name='type_of_tc_ir_extent' type-id='type-id-460' mangled-name='type_of_tc_ir_extent' visibility='default' elf-symbol-id='type_of_tc_ir_extent'/>
    <var-decl name='type_of_tc_ir_finish' type-id='type-id-291' mangled-name='type_of_tc_ir_finish' visibility='default' elf-symbol-id='type_of_tc_ir_finish'/>
    <var-decl name='type_of_tc_ir_float' type-id='type-id-436' mangled-name='type_of_tc_ir_float' visibility='default' elf-symbol-id='type_of_tc_ir_float'/>
    <var-decl name='type_of_tc_ir_for' type-id='type-id-446' mangled-name='type_of_tc_ir_for' visibility='default' elf-symbol-id='type_of_tc_ir_for'/>
    <var-decl name='type_of_tc_ir_for_steps' type-id='type-id-448' mangled-name='type_of_tc_ir_for_steps' visibility='default' elf-symbol-id='type_of_tc_ir_for_steps'/>
    <var-decl name='type_of_tc_ir_if' type-id='type-id-522' mangled-name='type_of_tc_ir_if' visibility='default' elf-symbol-id='type_of_tc_ir_if'/>
    <var-decl name='type_of_tc_ir_int' type-id='type-id-450' mangled-name='type_of_tc_ir_int' visibility='default' elf-symbol-id='type_of_tc_ir_int'/>
    <var-decl name='type_of_tc_ir_let' type-id='type-id-440' mangled-name='type_of_tc_ir_let' visibility='default' elf-symbol-id='type_of_tc_ir_let'/>
    <var-decl name='type_of_tc_ir_load' type-id='type-id-458' mangled-name='type_of_tc_ir_load' visibility='default' elf-symbol-id='type_of_tc_ir_load'/>
    <var-decl name='type_of_tc_ir_local' type-id='type-id-234' mangled-name='type_of_tc_ir_local' visibility='default' elf-symbol-id='type_of_tc_ir_local'/>
    <var-decl name='type_of_tc_ir_lookup' type-id='type-id-462' mangled-name='type_of_tc_ir_lookup' visibility='default' elf-symbol-id='type_of_tc_ir_lookup'/>
    <var-decl name='type_of_tc_ir_max_value' type-id='type-id-430' mangled-name='type_of_tc_ir_max_value' visibility='default' elf-symbol-id='type_of_tc_ir_max_value'/>
    <var-decl name='type_of_tc_ir_min_value' type-id='type-id-430' mangled-name='type_of_tc_ir_min_value' visibility='default' elf-symbol-id='type_of_tc_ir_min_value'/>
    <var-decl name='type_of_tc_ir_op' type-id='type-id-438' mangled-name='type_of_tc_ir_op' visibility='default' elf-symbol-id='type_of_tc_ir_op'/>
    <var-decl name='type_of_tc_ir_reinterpret' type-id='type-id-440' mangled-name='type_of_tc_ir_reinterpret' visibility='default' elf-symbol-id='type_of_tc_ir_reinterpret'/>
    <var-decl name='type_of_tc_ir_return' type-id='type-id-522' mangled-name='type_of_tc_ir_return' visibility='default' elf-symbol-id='type_of_tc_ir_return'/>
    <var-decl name='type_of_tc_ir_scalar_param' type-id='type-id-432' mangled-name='type_of_tc_ir_scalar_param' visibility='default' elf-symbol-id='type_of_tc_ir_scalar_param'/>
    <var-decl name='type_of_tc_ir_store' type-id='type-id-520' mangled-name='type_of_tc_ir_store' visibility='default' elf-symbol-id='type_of_tc_ir_store'/>
    <var-decl name='type_of_tc_ir_string' type-id='type-id-430' mangled-name='type_of_tc_ir_string' visibility='default' elf-symbol-id='type_of_tc_ir_string'/>
    <var-decl name='type_of_tc_ir_temporary' type-id='type-id-230' mangled-name='type_of_tc_ir_temporary' visibility='default' elf-symbol-id='type_of_tc_ir_temporary'/>
    <var-decl name='type_of_tc_ir_uint' type-id='type-id-452' mangled-name='type_of_tc_ir_uint' visibility='default' elf-symbol-id='type_of_tc_ir_uint'/>
    <var-decl name='type_of_tc_ir_unary' type-id='type-id-440' mangled-name='type_of_tc_ir_unary' visibility='default' elf-symbol-id='type_of_tc_ir_unary'/>
    <var-decl name='type_of_tc_ir_while' type-id='type-id-522' mangled-name='type_of_tc_ir_while' visibility='default' elf-symbol-id='type_of_tc_ir_while'/>
    <var-decl name='type_of_tc_model_describe' type-id='type-id-269' mangled-name='type_of_tc_model_describe' visibility='default' elf-symbol-id='type_of_tc_model_describe'/>
    <var-decl name='type_of_tc_model_load' type-id='type-id-245' mangled-name='type_of_tc_model_load' visibility='default' elf-symbol-id='type_of_tc_model_load'/>
    <var-decl name='type_of_tc_model_load_bytes' type-id='type-id-428' mangled-name='type_of_tc_model_load_bytes' visibility='default' elf-symbol-id='type_of_tc_model_load_bytes'/>
    <var-decl name='type_of_tc_model_release' type-id='type-id-534' mangled-name='type_of_tc_model_release' visibility='default' elf-symbol-id='type_of_tc_model_release'/>
    <var-decl name='type_of_tc_model_retain' type-id='type-id-534' mangled-name='type_of_tc_model_retain' visibility='default' elf-symbol-id='type_of_tc_model_retain'/>
    <var-decl name='type_of_tc_module_get_bytes' type-id='type-id-279' mangled-name='type_of_tc_module_get_bytes' visibility='default' elf-symbol-id='type_of_tc_module_get_bytes'/>
    <var-decl name='type_of_tc_module_get_function' type-id='type-id-339' mangled-name='type_of_tc_module_get_function' visibility='default' elf-symbol-id='type_of_tc_module_get_function'/>
    <var-decl name='type_of_tc_module_get_function_at' type-id='type-id-341' mangled-name='type_of_tc_module_get_function_at' visibility='default' elf-symbol-id='type_of_tc_module_get_function_at'/>
    <var-decl name='type_of_tc_module_get_info' type-id='type-id-275' mangled-name='type_of_tc_module_get_info' visibility='default' elf-symbol-id='type_of_tc_module_get_info'/>
    <var-decl name='type_of_tc_module_get_source' type-id='type-id-273' mangled-name='type_of_tc_module_get_source' visibility='default' elf-symbol-id='type_of_tc_module_get_source'/>
    <var-decl name='type_of_tc_module_get_variant' type-id='type-id-277' mangled-name='type_of_tc_module_get_variant' visibility='default' elf-symbol-id='type_of_tc_module_get_variant'/>
    <var-decl name='type_of_tc_module_load' type-id='type-id-297' mangled-name='type_of_tc_module_load' visibility='default' elf-symbol-id='type_of_tc_module_load'/>
    <var-decl name='type_of_tc_module_load_bytes' type-id='type-id-327' mangled-name='type_of_tc_module_load_bytes' visibility='default' elf-symbol-id='type_of_tc_module_load_bytes'/>
    <var-decl name='type_of_tc_module_load_linked' type-id='type-id-303' mangled-name='type_of_tc_module_load_linked' visibility='default' elf-symbol-id='type_of_tc_module_load_linked'/>
    <var-decl name='type_of_tc_module_release' type-id='type-id-536' mangled-name='type_of_tc_module_release' visibility='default' elf-symbol-id='type_of_tc_module_release'/>
    <var-decl name='type_of_tc_module_retain' type-id='type-id-536' mangled-name='type_of_tc_module_retain' visibility='default' elf-symbol-id='type_of_tc_module_retain'/>
    <var-decl name='type_of_tc_module_save' type-id='type-id-271' mangled-name='type_of_tc_module_save' visibility='default' elf-symbol-id='type_of_tc_module_save'/>
    <var-decl name='type_of_tc_program_combine' type-id='type-id-343' mangled-name='type_of_tc_program_combine' visibility='default' elf-symbol-id='type_of_tc_program_combine'/>
    <var-decl name='type_of_tc_program_equal' type-id='type-id-281' mangled-name='type_of_tc_program_equal' visibility='default' elf-symbol-id='type_of_tc_program_equal'/>
    <var-decl name='type_of_tc_program_from_model' type-id='type-id-267' mangled-name='type_of_tc_program_from_model' visibility='default' elf-symbol-id='type_of_tc_program_from_model'/>
    <var-decl name='type_of_tc_program_function_name' type-id='type-id-165' mangled-name='type_of_tc_program_function_name' visibility='default' elf-symbol-id='type_of_tc_program_function_name'/>
    <var-decl name='type_of_tc_program_num_functions' type-id='type-id-505' mangled-name='type_of_tc_program_num_functions' visibility='default' elf-symbol-id='type_of_tc_program_num_functions'/>
    <var-decl name='type_of_tc_program_parse' type-id='type-id-247' mangled-name='type_of_tc_program_parse' visibility='default' elf-symbol-id='type_of_tc_program_parse'/>
    <var-decl name='type_of_tc_program_print' type-id='type-id-283' mangled-name='type_of_tc_program_print' visibility='default' elf-symbol-id='type_of_tc_program_print'/>
    <var-decl name='type_of_tc_program_release' type-id='type-id-538' mangled-name='type_of_tc_program_release' visibility='default' elf-symbol-id='type_of_tc_program_release'/>
    <var-decl name='type_of_tc_program_retain' type-id='type-id-538' mangled-name='type_of_tc_program_retain' visibility='default' elf-symbol-id='type_of_tc_program_retain'/>
    <var-decl name='type_of_tc_queue_create' type-id='type-id-319' mangled-name='type_of_tc_queue_create' visibility='default' elf-symbol-id='type_of_tc_queue_create'/>
    <var-decl name='type_of_tc_queue_finish' type-id='type-id-345' mangled-name='type_of_tc_queue_finish' visibility='default' elf-symbol-id='type_of_tc_queue_finish'/>
    <var-decl name='type_of_tc_queue_from_opencl' type-id='type-id-321' mangled-name='type_of_tc_queue_from_opencl' visibility='default' elf-symbol-id='type_of_tc_queue_from_opencl'/>
    <var-decl name='type_of_tc_queue_release' type-id='type-id-540' mangled-name='type_of_tc_queue_release' visibility='default' elf-symbol-id='type_of_tc_queue_release'/>
    <var-decl name='type_of_tc_queue_retain' type-id='type-id-540' mangled-name='type_of_tc_queue_retain' visibility='default' elf-symbol-id='type_of_tc_queue_retain'/>
    <var-decl name='type_of_tc_schedule_add_unit_loop' type-id='type-id-411' mangled-name='type_of_tc_schedule_add_unit_loop' visibility='default' elf-symbol-id='type_of_tc_schedule_add_unit_loop'/>
    <var-decl name='type_of_tc_schedule_annotate' type-id='type-id-407' mangled-name='type_of_tc_schedule_annotate' visibility='default' elf-symbol-id='type_of_tc_schedule_annotate'/>
    <var-decl name='type_of_tc_schedule_apply' type-id='type-id-353' mangled-name='type_of_tc_schedule_apply' visibility='default' elf-symbol-id='type_of_tc_schedule_apply'/>
    <var-decl name='type_of_tc_schedule_bind' type-id='type-id-395' mangled-name='type_of_tc_schedule_bind' visibility='default' elf-symbol-id='type_of_tc_schedule_bind'/>
    <var-decl name='type_of_tc_schedule_blockize' type-id='type-id-401' mangled-name='type_of_tc_schedule_blockize' visibility='default' elf-symbol-id='type_of_tc_schedule_blockize'/>
    <var-decl name='type_of_tc_schedule_cache_accumulator' type-id='type-id-391' mangled-name='type_of_tc_schedule_cache_accumulator' visibility='default' elf-symbol-id='type_of_tc_schedule_cache_accumulator'/>
    <var-decl name='type_of_tc_schedule_cache_inplace' type-id='type-id-381' mangled-name='type_of_tc_schedule_cache_inplace' visibility='default' elf-symbol-id='type_of_tc_schedule_cache_inplace'/>
    <var-decl name='type_of_tc_schedule_cache_read' type-id='type-id-381' mangled-name='type_of_tc_schedule_cache_read' visibility='default' elf-symbol-id='type_of_tc_schedule_cache_read'/>
    <var-decl name='type_of_tc_schedule_cache_write' type-id='type-id-381' mangled-name='type_of_tc_schedule_cache_write' visibility='default' elf-symbol-id='type_of_tc_schedule_cache_write'/>
    <var-decl name='type_of_tc_schedule_compute_at' type-id='type-id-393' mangled-name='type_of_tc_schedule_compute_at' visibility='default' elf-symbol-id='type_of_tc_schedule_compute_at'/>
    <var-decl name='type_of_tc_schedule_compute_inline' type-id='type-id-367' mangled-name='type_of_tc_schedule_compute_inline' visibility='default' elf-symbol-id='type_of_tc_schedule_compute_inline'/>
    <var-decl name='type_of_tc_schedule_copy' type-id='type-id-363' mangled-name='type_of_tc_schedule_copy' visibility='default' elf-symbol-id='type_of_tc_schedule_copy'/>
    <var-decl name='type_of_tc_schedule_create' type-id='type-id-311' mangled-name='type_of_tc_schedule_create' visibility='default' elf-symbol-id='type_of_tc_schedule_create'/>
    <var-decl name='type_of_tc_schedule_decompose_padding' type-id='type-id-389' mangled-name='type_of_tc_schedule_decompose_padding' visibility='default' elf-symbol-id='type_of_tc_schedule_decompose_padding'/>
    <var-decl name='type_of_tc_schedule_decompose_reduction' type-id='type-id-389' mangled-name='type_of_tc_schedule_decompose_reduction' visibility='default' elf-symbol-id='type_of_tc_schedule_decompose_reduction'/>
    <var-decl name='type_of_tc_schedule_double_buffer' type-id='type-id-367' mangled-name='type_of_tc_schedule_double_buffer' visibility='default' elf-symbol-id='type_of_tc_schedule_double_buffer'/>
    <var-decl name='type_of_tc_schedule_fuse' type-id='type-id-357' mangled-name='type_of_tc_schedule_fuse' visibility='default' elf-symbol-id='type_of_tc_schedule_fuse'/>
    <var-decl name='type_of_tc_schedule_get_block' type-id='type-id-351' mangled-name='type_of_tc_schedule_get_block' visibility='default' elf-symbol-id='type_of_tc_schedule_get_block'/>
    <var-decl name='type_of_tc_schedule_get_child_blocks' type-id='type-id-409' mangled-name='type_of_tc_schedule_get_child_blocks' visibility='default' elf-symbol-id='type_of_tc_schedule_get_child_blocks'/>
    <var-decl name='type_of_tc_schedule_get_child_loops' type-id='type-id-413' mangled-name='type_of_tc_schedule_get_child_loops' visibility='default' elf-symbol-id='type_of_tc_schedule_get_child_loops'/>
    <var-decl name='type_of_tc_schedule_get_consumers' type-id='type-id-409' mangled-name='type_of_tc_schedule_get_consumers' visibility='default' elf-symbol-id='type_of_tc_schedule_get_consumers'/>
    <var-decl name='type_of_tc_schedule_get_extent' type-id='type-id-403' mangled-name='type_of_tc_schedule_get_extent' visibility='default' elf-symbol-id='type_of_tc_schedule_get_extent'/>
    <var-decl name='type_of_tc_schedule_get_loops' type-id='type-id-413' mangled-name='type_of_tc_schedule_get_loops' visibility='default' elf-symbol-id='type_of_tc_schedule_get_loops'/>
    <var-decl name='type_of_tc_schedule_get_name' type-id='type-id-403' mangled-name='type_of_tc_schedule_get_name' visibility='default' elf-symbol-id='type_of_tc_schedule_get_name'/>
    <var-decl name='type_of_tc_schedule_get_output_blocks' type-id='type-id-409' mangled-name='type_of_tc_schedule_get_output_blocks' visibility='default' elf-symbol-id='type_of_tc_schedule_get_output_blocks'/>
    <var-decl name='type_of_tc_schedule_get_producers' type-id='type-id-409' mangled-name='type_of_tc_schedule_get_producers' visibility='default' elf-symbol-id='type_of_tc_schedule_get_producers'/>
    <var-decl name='type_of_tc_schedule_get_program' type-id='type-id-361' mangled-name='type_of_tc_schedule_get_program' visibility='default' elf-symbol-id='type_of_tc_schedule_get_program'/>
    <var-decl name='type_of_tc_schedule_get_sblock' type-id='type-id-351' mangled-name='type_of_tc_schedule_get_sblock' visibility='default' elf-symbol-id='type_of_tc_schedule_get_sblock'/>
    <var-decl name='type_of_tc_schedule_get_trace' type-id='type-id-365' mangled-name='type_of_tc_schedule_get_trace' visibility='default' elf-symbol-id='type_of_tc_schedule_get_trace'/>
    <var-decl name='type_of_tc_schedule_lift_blocks' type-id='type-id-359' mangled-name='type_of_tc_schedule_lift_blocks' visibility='default' elf-symbol-id='type_of_tc_schedule_lift_blocks'/>
    <var-decl name='type_of_tc_schedule_loop_partition' type-id='type-id-399' mangled-name='type_of_tc_schedule_loop_partition' visibility='default' elf-symbol-id='type_of_tc_schedule_loop_partition'/>
    <var-decl name='type_of_tc_schedule_merge' type-id='type-id-357' mangled-name='type_of_tc_schedule_merge' visibility='default' elf-symbol-id='type_of_tc_schedule_merge'/>
    <var-decl name='type_of_tc_schedule_pack' type-id='type-id-385' mangled-name='type_of_tc_schedule_pack' visibility='default' elf-symbol-id='type_of_tc_schedule_pack'/>
    <var-decl name='type_of_tc_schedule_pad_einsum' type-id='type-id-377' mangled-name='type_of_tc_schedule_pad_einsum' visibility='default' elf-symbol-id='type_of_tc_schedule_pad_einsum'/>
    <var-decl name='type_of_tc_schedule_parallel' type-id='type-id-367' mangled-name='type_of_tc_schedule_parallel' visibility='default' elf-symbol-id='type_of_tc_schedule_parallel'/>
    <var-decl name='type_of_tc_schedule_precompute' type-id='type-id-367' mangled-name='type_of_tc_schedule_precompute' visibility='default' elf-symbol-id='type_of_tc_schedule_precompute'/>
    <var-decl name='type_of_tc_schedule_prefetch' type-id='type-id-373' mangled-name='type_of_tc_schedule_prefetch' visibility='default' elf-symbol-id='type_of_tc_schedule_prefetch'/>
    <var-decl name='type_of_tc_schedule_read_ahead' type-id='type-id-387' mangled-name='type_of_tc_schedule_read_ahead' visibility='default' elf-symbol-id='type_of_tc_schedule_read_ahead'/>
    <var-decl name='type_of_tc_schedule_reindex' type-id='type-id-371' mangled-name='type_of_tc_schedule_reindex' visibility='default' elf-symbol-id='type_of_tc_schedule_reindex'/>
    <var-decl name='type_of_tc_schedule_release' type-id='type-id-542' mangled-name='type_of_tc_schedule_release' visibility='default' elf-symbol-id='type_of_tc_schedule_release'/>
    <var-decl name='type_of_tc_schedule_reorder' type-id='type-id-355' mangled-name='type_of_tc_schedule_reorder' visibility='default' elf-symbol-id='type_of_tc_schedule_reorder'/>
    <var-decl name='type_of_tc_schedule_replay' type-id='type-id-349' mangled-name='type_of_tc_schedule_replay' visibility='default' elf-symbol-id='type_of_tc_schedule_replay'/>
    <var-decl name='type_of_tc_schedule_retain' type-id='type-id-542' mangled-name='type_of_tc_schedule_retain' visibility='default' elf-symbol-id='type_of_tc_schedule_retain'/>
    <var-decl name='type_of_tc_schedule_reverse_compute_at' type-id='type-id-393' mangled-name='type_of_tc_schedule_reverse_compute_at' visibility='default' elf-symbol-id='type_of_tc_schedule_reverse_compute_at'/>
    <var-decl name='type_of_tc_schedule_reverse_compute_inline' type-id='type-id-367' mangled-name='type_of_tc_schedule_reverse_compute_inline' visibility='default' elf-symbol-id='type_of_tc_schedule_reverse_compute_inline'/>
    <var-decl name='type_of_tc_schedule_rfactor' type-id='type-id-389' mangled-name='type_of_tc_schedule_rfactor' visibility='default' elf-symbol-id='type_of_tc_schedule_rfactor'/>
    <var-decl name='type_of_tc_schedule_rolling_buffer' type-id='type-id-387' mangled-name='type_of_tc_schedule_rolling_buffer' visibility='default' elf-symbol-id='type_of_tc_schedule_rolling_buffer'/>
    <var-decl name='type_of_tc_schedule_set_scope' type-id='type-id-379' mangled-name='type_of_tc_schedule_set_scope' visibility='default' elf-symbol-id='type_of_tc_schedule_set_scope'/>
    <var-decl name='type_of_tc_schedule_specialize' type-id='type-id-405' mangled-name='type_of_tc_schedule_specialize' visibility='default' elf-symbol-id='type_of_tc_schedule_specialize'/>
    <var-decl name='type_of_tc_schedule_split' type-id='type-id-397' mangled-name='type_of_tc_schedule_split' visibility='default' elf-symbol-id='type_of_tc_schedule_split'/>
    <var-decl name='type_of_tc_schedule_spread_prefetch' type-id='type-id-375' mangled-name='type_of_tc_schedule_spread_prefetch' visibility='default' elf-symbol-id='type_of_tc_schedule_spread_prefetch'/>
    <var-decl name='type_of_tc_schedule_storage_align' type-id='type-id-383' mangled-name='type_of_tc_schedule_storage_align' visibility='default' elf-symbol-id='type_of_tc_schedule_storage_align'/>
    <var-decl name='type_of_tc_schedule_tensorize' type-id='type-id-395' mangled-name='type_of_tc_schedule_tensorize' visibility='default' elf-symbol-id='type_of_tc_schedule_tensorize'/>
    <var-decl name='type_of_tc_schedule_transform_block_layout' type-id='type-id-395' mangled-name='type_of_tc_schedule_transform_block_layout' visibility='default' elf-symbol-id='type_of_tc_schedule_transform_block_layout'/>
    <var-decl name='type_of_tc_schedule_transform_layout' type-id='type-id-369' mangled-name='type_of_tc_schedule_transform_layout' visibility='default' elf-symbol-id='type_of_tc_schedule_transform_layout'/>
    <var-decl name='type_of_tc_schedule_unannotate' type-id='type-id-395' mangled-name='type_of_tc_schedule_unannotate' visibility='default' elf-symbol-id='type_of_tc_schedule_unannotate'/>
    <var-decl name='type_of_tc_schedule_unroll' type-id='type-id-367' mangled-name='type_of_tc_schedule_unroll' visibility='default' elf-symbol-id='type_of_tc_schedule_unroll'/>
    <var-decl name='type_of_tc_schedule_vectorize' type-id='type-id-367' mangled-name='type_of_tc_schedule_vectorize' visibility='default' elf-symbol-id='type_of_tc_schedule_vectorize'/>
    <var-decl name='type_of_tc_schedule_work_on' type-id='type-id-347' mangled-name='type_of_tc_schedule_work_on' visibility='default' elf-symbol-id='type_of_tc_schedule_work_on'/>
    <var-decl name='type_of_tc_te_axis' type-id='type-id-440' mangled-name='type_of_tc_te_axis' visibility='default' elf-symbol-id='type_of_tc_te_axis'/>
    <var-decl name='type_of_tc_te_compute' type-id='type-id-232' mangled-name='type_of_tc_te_compute' visibility='default' elf-symbol-id='type_of_tc_te_compute'/>
    <var-decl name='type_of_tc_te_compute_many' type-id='type-id-516' mangled-name='type_of_tc_te_compute_many' visibility='default' elf-symbol-id='type_of_tc_te_compute_many'/>
    <var-decl name='type_of_tc_te_create_prim_func' type-id='type-id-289' mangled-name='type_of_tc_te_create_prim_func' visibility='default' elf-symbol-id='type_of_tc_te_create_prim_func'/>
    <var-decl name='type_of_tc_te_placeholder' type-id='type-id-230' mangled-name='type_of_tc_te_placeholder' visibility='default' elf-symbol-id='type_of_tc_te_placeholder'/>
    <var-decl name='type_of_tc_te_reduce' type-id='type-id-444' mangled-name='type_of_tc_te_reduce' visibility='default' elf-symbol-id='type_of_tc_te_reduce'/>
    <var-decl name='type_of_tc_te_reduce_axis' type-id='type-id-446' mangled-name='type_of_tc_te_reduce_axis' visibility='default' elf-symbol-id='type_of_tc_te_reduce_axis'/>
    <var-decl name='type_of_tc_te_reduce_with' type-id='type-id-518' mangled-name='type_of_tc_te_reduce_with' visibility='default' elf-symbol-id='type_of_tc_te_reduce_with'/>
    <var-decl name='type_of_tc_te_size_var' type-id='type-id-432' mangled-name='type_of_tc_te_size_var' visibility='default' elf-symbol-id='type_of_tc_te_size_var'/>
    <var-decl name='type_of_tc_te_var' type-id='type-id-432' mangled-name='type_of_tc_te_var' visibility='default' elf-symbol-id='type_of_tc_te_var'/>
    <var-decl name='type_of_tc_tensor_copy' type-id='type-id-295' mangled-name='type_of_tc_tensor_copy' visibility='default' elf-symbol-id='type_of_tc_tensor_copy'/>
    <var-decl name='type_of_tc_tensor_create' type-id='type-id-315' mangled-name='type_of_tc_tensor_create' visibility='default' elf-symbol-id='type_of_tc_tensor_create'/>
    <var-decl name='type_of_tc_tensor_dltensor' type-id='type-id-156' mangled-name='type_of_tc_tensor_dltensor' visibility='default' elf-symbol-id='type_of_tc_tensor_dltensor'/>
    <var-decl name='type_of_tc_tensor_from_dlpack' type-id='type-id-293' mangled-name='type_of_tc_tensor_from_dlpack' visibility='default' elf-symbol-id='type_of_tc_tensor_from_dlpack'/>
    <var-decl name='type_of_tc_tensor_release' type-id='type-id-544' mangled-name='type_of_tc_tensor_release' visibility='default' elf-symbol-id='type_of_tc_tensor_release'/>
    <var-decl name='type_of_tc_tensor_retain' type-id='type-id-544' mangled-name='type_of_tc_tensor_retain' visibility='default' elf-symbol-id='type_of_tc_tensor_retain'/>
    <var-decl name='type_of_tc_tensor_to_dlpack' type-id='type-id-415' mangled-name='type_of_tc_tensor_to_dlpack' visibility='default' elf-symbol-id='type_of_tc_tensor_to_dlpack'/>
    <var-decl name='type_of_tc_text_data' type-id='type-id-167' mangled-name='type_of_tc_text_data' visibility='default' elf-symbol-id='type_of_tc_text_data'/>
    <var-decl name='type_of_tc_text_release' type-id='type-id-546' mangled-name='type_of_tc_text_release' visibility='default' elf-symbol-id='type_of_tc_text_release'/>
    <var-decl name='type_of_tc_text_retain' type-id='type-id-546' mangled-name='type_of_tc_text_retain' visibility='default' elf-symbol-id='type_of_tc_text_retain'/>
    <var-decl name='type_of_tc_text_size' type-id='type-id-507' mangled-name='type_of_tc_text_size' visibility='default' elf-symbol-id='type_of_tc_text_size'/>
    <var-decl name='type_of_tc_tuner_ask' type-id='type-id-417' mangled-name='type_of_tc_tuner_ask' visibility='default' elf-symbol-id='type_of_tc_tuner_ask'/>
    <var-decl name='type_of_tc_tuner_create' type-id='type-id-307' mangled-name='type_of_tc_tuner_create' visibility='default' elf-symbol-id='type_of_tc_tuner_create'/>
    <var-decl name='type_of_tc_tuner_get_progress' type-id='type-id-419' mangled-name='type_of_tc_tuner_get_progress' visibility='default' elf-symbol-id='type_of_tc_tuner_get_progress'/>
    <var-decl name='type_of_tc_tuner_release' type-id='type-id-548' mangled-name='type_of_tc_tuner_release' visibility='default' elf-symbol-id='type_of_tc_tuner_release'/>
    <var-decl name='type_of_tc_tuner_retain' type-id='type-id-548' mangled-name='type_of_tc_tuner_retain' visibility='default' elf-symbol-id='type_of_tc_tuner_retain'/>
    <var-decl name='type_of_tc_tuner_tell' type-id='type-id-421' mangled-name='type_of_tc_tuner_tell' visibility='default' elf-symbol-id='type_of_tc_tuner_tell'/>
    <var-decl name='type_of_tc_value_copy' type-id='type-id-285' mangled-name='type_of_tc_value_copy' visibility='default' elf-symbol-id='type_of_tc_value_copy'/>
    <var-decl name='type_of_tc_value_release' type-id='type-id-550' mangled-name='type_of_tc_value_release' visibility='default' elf-symbol-id='type_of_tc_value_release'/>
    <function-type size-in-bits='64' id='type-id-155'>
      <parameter type-id='type-id-219'/>
      <return type-id='type-id-40'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-158'>
      <parameter type-id='type-id-173'/>
      <return type-id='type-id-36'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-160'>
      <parameter type-id='type-id-187'/>
      <return type-id='type-id-36'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-162'>
      <parameter type-id='type-id-189'/>
      <return type-id='type-id-36'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-164'>
      <parameter type-id='type-id-209'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-36'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-166'>
      <parameter type-id='type-id-221'/>
      <return type-id='type-id-36'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-500'>
      <parameter type-id='type-id-182'/>
      <return type-id='type-id-7'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-495'>
      <parameter type-id='type-id-187'/>
      <return type-id='type-id-18'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-497'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-28'/>
      <return type-id='type-id-18'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-499'>
      <parameter type-id='type-id-21'/>
      <return type-id='type-id-18'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-229'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-67'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-231'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-68'/>
      <return type-id='type-id-67'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-233'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-68'/>
      <return type-id='type-id-67'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-242'>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-150'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-244'>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-472'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-246'>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-207'/>
      <parameter type-id='type-id-480'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-248'>
      <parameter type-id='type-id-175'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-250'>
      <parameter type-id='type-id-184'/>
      <parameter type-id='type-id-239'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-252'>
      <parameter type-id='type-id-189'/>
      <parameter type-id='type-id-488'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-254'>
      <parameter type-id='type-id-191'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-28'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-256'>
      <parameter type-id='type-id-191'/>
      <parameter type-id='type-id-468'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-258'>
      <parameter type-id='type-id-191'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-169'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-260'>
      <parameter type-id='type-id-191'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-51'/>
      <parameter type-id='type-id-485'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-262'>
      <parameter type-id='type-id-191'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-28'/>
      <parameter type-id='type-id-28'/>
      <parameter type-id='type-id-28'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-264'>
      <parameter type-id='type-id-191'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-476'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-266'>
      <parameter type-id='type-id-199'/>
      <parameter type-id='type-id-203'/>
      <parameter type-id='type-id-480'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-268'>
      <parameter type-id='type-id-199'/>
      <parameter type-id='type-id-488'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-270'>
      <parameter type-id='type-id-205'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-272'>
      <parameter type-id='type-id-205'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-169'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-274'>
      <parameter type-id='type-id-205'/>
      <parameter type-id='type-id-475'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-276'>
      <parameter type-id='type-id-205'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-494'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-278'>
      <parameter type-id='type-id-205'/>
      <parameter type-id='type-id-560'/>
      <parameter type-id='type-id-227'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-280'>
      <parameter type-id='type-id-209'/>
      <parameter type-id='type-id-209'/>
      <parameter type-id='type-id-226'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-282'>
      <parameter type-id='type-id-209'/>
      <parameter type-id='type-id-488'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-284'>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-493'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-422'>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-286'>
      <parameter type-id='type-id-237'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-288'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-217'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-480'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-290'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-480'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-292'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-152'/>
      <parameter type-id='type-id-486'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-314'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-12'/>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-51'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-486'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-316'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-240'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-318'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-482'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-320'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-16'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-482'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-294'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-40'/>
      <parameter type-id='type-id-40'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-296'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-195'/>
      <parameter type-id='type-id-474'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-298'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-148'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-300'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-467'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-302'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-193'/>
      <parameter type-id='type-id-195'/>
      <parameter type-id='type-id-474'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-304'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-209'/>
      <parameter type-id='type-id-179'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-488'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-306'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-209'/>
      <parameter type-id='type-id-179'/>
      <parameter type-id='type-id-223'/>
      <parameter type-id='type-id-492'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-308'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-209'/>
      <parameter type-id='type-id-179'/>
      <parameter type-id='type-id-474'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-310'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-209'/>
      <parameter type-id='type-id-179'/>
      <parameter type-id='type-id-484'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-322'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-312'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-473'/>
      <parameter type-id='type-id-209'/>
      <parameter type-id='type-id-179'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-226'/>
      <parameter type-id='type-id-488'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-324'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-150'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-326'>
      <parameter type-id='type-id-238'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-195'/>
      <parameter type-id='type-id-474'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-424'>
      <parameter type-id='type-id-94'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-552'/>
      <parameter type-id='type-id-467'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-328'>
      <parameter type-id='type-id-148'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-227'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-330'>
      <parameter type-id='type-id-148'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-493'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-332'>
      <parameter type-id='type-id-148'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-493'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-334'>
      <parameter type-id='type-id-148'/>
      <parameter type-id='type-id-481'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-336'>
      <parameter type-id='type-id-148'/>
      <parameter type-id='type-id-493'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-177'/>
      <parameter type-id='type-id-493'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-338'>
      <parameter type-id='type-id-473'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-467'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-340'>
      <parameter type-id='type-id-473'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-467'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-342'>
      <parameter type-id='type-id-479'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-480'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-344'>
      <parameter type-id='type-id-481'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-346'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-348'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-350'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-228'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-352'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-214'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-470'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-227'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-354'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-197'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-356'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-197'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-469'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-366'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-394'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-406'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-368'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-372'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-374'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-112'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-370'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-228'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-404'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-228'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-227'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-376'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-51'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-396'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-51'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-469'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-398'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-51'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-469'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-227'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-386'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-112'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-378'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-380'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-228'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-392'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-18'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-382'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-384'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-228'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-388'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-228'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-390'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-87'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-228'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-227'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-400'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-228'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-408'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-228'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-227'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-410'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-469'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-412'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-86'/>
      <parameter type-id='type-id-469'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-227'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-402'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-488'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-358'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-228'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-227'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-360'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-480'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-362'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-484'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-364'>
      <parameter type-id='type-id-483'/>
      <parameter type-id='type-id-488'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-414'>
      <parameter type-id='type-id-149'/>
      <parameter type-id='type-id-153'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-420'>
      <parameter type-id='type-id-491'/>
      <parameter type-id='type-id-7'/>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-416'>
      <parameter type-id='type-id-491'/>
      <parameter type-id='type-id-489'/>
      <parameter type-id='type-id-488'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-418'>
      <parameter type-id='type-id-491'/>
      <parameter type-id='type-id-490'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-426'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-225'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-493'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-427'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-472'/>
      <return type-id='type-id-241'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-429'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-431'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-433'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-435'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-2'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-449'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-7'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-437'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-439'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-68'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-441'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-68'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-443'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-68'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-68'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-445'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-68'/>
      <parameter type-id='type-id-68'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-447'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-68'/>
      <parameter type-id='type-id-68'/>
      <parameter type-id='type-id-68'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-451'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-23'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-453'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-209'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-455'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-67'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-457'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-67'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-459'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-67'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-461'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-68'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-463'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-68'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-68'/>
      <return type-id='type-id-68'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-508'>
      <return type-id='type-id-26'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-502'>
      <parameter type-id='type-id-173'/>
      <return type-id='type-id-30'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-504'>
      <parameter type-id='type-id-209'/>
      <return type-id='type-id-30'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-506'>
      <parameter type-id='type-id-221'/>
      <return type-id='type-id-30'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-510'>
      <parameter type-id='type-id-151'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-511'>
      <parameter type-id='type-id-67'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-513'>
      <parameter type-id='type-id-236'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-515'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-235'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-517'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-211'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-68'/>
      <parameter type-id='type-id-466'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-519'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-67'/>
      <parameter type-id='type-id-61'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-68'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-521'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-68'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-523'>
      <parameter type-id='type-id-236'/>
      <parameter type-id='type-id-68'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-525'>
      <parameter type-id='type-id-238'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-527'>
      <parameter type-id='type-id-241'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-529'>
      <parameter type-id='type-id-68'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-531'>
      <parameter type-id='type-id-148'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-533'>
      <parameter type-id='type-id-471'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-535'>
      <parameter type-id='type-id-473'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-537'>
      <parameter type-id='type-id-477'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-539'>
      <parameter type-id='type-id-481'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-541'>
      <parameter type-id='type-id-483'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-543'>
      <parameter type-id='type-id-149'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-545'>
      <parameter type-id='type-id-487'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-547'>
      <parameter type-id='type-id-491'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-549'>
      <parameter type-id='type-id-493'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-551'>
      <parameter type-id='type-id-21'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-553'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-36'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-554'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-36'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-555'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-18'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-556'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-135'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-18'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-557'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-558'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-559'>
      <parameter type-id='type-id-21'/>
      <parameter type-id='type-id-30'/>
      <parameter type-id='type-id-30'/>
      <return type-id='type-id-21'/>
    </function-type>
  </abi-instr>
</abi-corpus>
