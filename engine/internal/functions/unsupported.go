package functions

// unsupportedNames are the functions of Spark 3.5 that this engine lacks. They
// are refused, where a name that Spark lacks too is the user's mistake.
const unsupportedNames = `
aes_decrypt aes_encrypt bit_get bitmap_bit_position bitmap_bucket_number bitmap_construct_agg bitmap_count
bitmap_or_agg convert_timezone count_min_sketch current_user decimal getbit histogram_numeric hll_sketch_agg
hll_sketch_estimate hll_union hll_union_agg input_file_block_length input_file_block_start java_method
localtimestamp luhn_check make_interval make_timestamp_ltz make_timestamp_ntz map_zip_with reflect regr_avgx
regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy schema_of_csv sentences
session_window shuffle to_binary to_timestamp_ltz to_timestamp_ntz try_aes_decrypt try_avg try_sum try_to_binary
user version when window window_time xpath xpath_boolean xpath_double xpath_float xpath_int xpath_long
xpath_number xpath_short xpath_string
`
