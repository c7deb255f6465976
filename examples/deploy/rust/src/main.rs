//! Runs a text encoder such as MiniLM on token ids, with the runtime alone:
//!   tensorc build model.onnx -o model.tcmod
//!   encode model.tcmod 101 7592 102

mod tensorc;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [path, ids @ ..] = &words[..] else { return Err("usage: encode MODULE ID...".into()) };
    let ids = ids.iter().map(|id| id.parse()).collect::<Result<Vec<i64>, _>>()?;

    let model = tensorc::Model::load(path)?;
    let results = model.run(&[
        ("input_ids", &ids),
        ("attention_mask", &vec![1; ids.len()]),
        ("token_type_ids", &vec![0; ids.len()]),
    ])?;

    // The first token's row.
    let states = results.get("last_hidden_state").ok_or("the model has no last_hidden_state")?;
    let values = states.floats().ok_or("last_hidden_state is not float32")?;
    for value in values.iter().take(states.shape()[2] as usize) {
        println!("{value}");
    }
    Ok(())
}
