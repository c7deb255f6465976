// Runs a text encoder such as MiniLM on token ids, with the runtime alone:
//   tensorc build model.onnx -o model.tcmod
//   encode model.tcmod 101 7592 102

#include <cstdint>
#include <exception>
#include <iostream>
#include <string>
#include <tensorc/tensorc.hpp>
#include <vector>

namespace {

void Encode(const std::string& path, const std::vector<int64_t>& ids) {
  const tc::Context context;
  const tc::Function model = tc::Module::Load(context, path)["main"];

  const std::vector<int64_t> shape = {1, static_cast<int64_t>(ids.size())};
  const std::vector<int64_t> ones(ids.size(), 1);
  const std::vector<int64_t> zeros(ids.size(), 0);
  const auto results = model.Run({{"input_ids", tc::View(ids.data(), shape)},
                                  {"attention_mask", tc::View(ones.data(), shape)},
                                  {"token_type_ids", tc::View(zeros.data(), shape)}});

  // The first token's row.
  const tc::Tensor& states = results.at("last_hidden_state");
  for (int64_t i = 0; i < states->shape[2]; ++i) {
    std::cout << static_cast<const float*>(states->data)[i] << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    std::cerr << "usage: encode MODULE ID...\n";
    return 2;
  }
  try {
    std::vector<int64_t> ids;
    for (int i = 2; i < argc; ++i) ids.push_back(std::stoll(argv[i]));
    Encode(argv[1], ids);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
