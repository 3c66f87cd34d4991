task: skyfacts
custom_dataset: !function skyfacts.harnesses.lm_eval_hooks.load
test_split: test
output_type: generate_until
doc_to_text: prompt
doc_to_target: ""
process_results: !function skyfacts.harnesses.lm_eval_hooks.process_results
generation_kwargs:
  # lm-eval's default would cut a reply at its first blank line, and some servers reject an empty list,
  # so this names a stop that no reply holds.
  until: ["<|end of skyfacts reply|>"]
  # Room for reasoning. lm-eval does not log that a reply reached this.
  max_gen_toks: 8192
  do_sample: false
metric_list:
  - {metric: points, aggregation: mean, higher_is_better: true}
  - {metric: strict, aggregation: mean, higher_is_better: true}
  - {metric: lenient, aggregation: mean, higher_is_better: true}
  - {metric: final, aggregation: mean, higher_is_better: true}
metadata:
  version: 3
