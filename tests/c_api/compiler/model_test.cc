// Models among threads, and damaged files. These are the tests of models that run under sanitizers.
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "tensorc/compiler.h"

namespace tensorc {
namespace {

constexpr int64_t kWidth = 64;

std::string Varint(uint64_t value) {
  std::string bytes;
  for (; value >= 128; value >>= 7) bytes += static_cast<char>(value | 128);
  return bytes + static_cast<char>(value);
}
std::string Field(uint64_t number, int64_t value) { return Varint(number * 8) + Varint(value); }
std::string Field(uint64_t number, const std::string& bytes) {
  return Varint(number * 8 + 2) + Varint(bytes.size()) + bytes;
}

std::string Node(const std::string& type, const std::vector<std::string>& inputs,
                 const std::string& output) {
  std::string node = Field(4, type) + Field(2, output);
  for (const std::string& input : inputs) node += Field(1, input);
  return Field(1, node);
}

// y = Relu(x @ w) + x, where x is float[n, width] and w is all ones.
std::string Layer(int64_t width) {
  const std::vector<float> ones(width * width, 1);
  const std::string weights = Field(1, width) + Field(1, width) + Field(2, 1) + Field(8, "w") +
                              Field(9, std::string(reinterpret_cast<const char*>(ones.data()),
                                                   ones.size() * sizeof(float)));
  const std::string shape = Field(1, Field(2, "n")) + Field(1, Field(1, width));
  const std::string type = Field(2, Field(1, Field(1, 1) + Field(2, shape)));
  const std::string graph = Node("MatMul", {"x", "w"}, "a") + Node("Relu", {"a"}, "b") +
                            Node("Add", {"b", "x"}, "y") + Field(5, weights) +
                            Field(11, Field(1, "x") + type) + Field(12, Field(1, "y") + type);
  return Field(1, 9) + Field(8, Field(2, 18)) + Field(7, graph);
}

// Null if it is refused.
tc_program* ProgramOf(const std::string& bytes) {
  tc_model* model = nullptr;
  tc_program* program = nullptr;
  tc_error* error = tc_model_load_bytes(bytes.data(), bytes.size(), &model);
  if (error == nullptr) error = tc_program_from_model(model, nullptr, &program);
  if (error != nullptr)
    EXPECT_NE(tc_error_code(error), TC_INTERNAL_ERROR) << tc_error_message(error);
  tc_error_release(error);
  tc_model_release(model);
  return program;
}

void CheckLayer(tc_function* layer, int64_t rows, float value) {
  std::vector<float> x(rows * kWidth, value);
  int64_t shape[] = {rows, kWidth};
  DLTensor input = {x.data(), {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape, nullptr, 0};
  tc_value args[2] = {};
  args[0].tag = TC_VALUE_DLTENSOR;
  args[0].as.dltensor = &input;
  ASSERT_EQ(tc_function_run(layer, args, 2, nullptr, nullptr), nullptr);
  const auto* y = static_cast<const float*>(tc_tensor_dltensor(args[1].as.tensor)->data);
  EXPECT_THAT(std::vector(y, y + x.size()), testing::Each(value * (kWidth + 1)));
  tc_value_release(&args[1]);
}

TEST(Model, ServesEightThreadsAtOnce) {
  tc_context* context = nullptr;
  tc_module* module = nullptr;
  tc_function* layer = nullptr;
  tc_program* program = ProgramOf(Layer(kWidth));
  ASSERT_EQ(tc_context_create(nullptr, &context), nullptr);
  ASSERT_EQ(tc_compile(context, program, nullptr, &module), nullptr);
  ASSERT_EQ(tc_module_get_function(module, "main", &layer), nullptr);
  std::vector<std::thread> threads;
  for (int id = 0; id < 8; ++id) {
    threads.emplace_back([=] {
      for (int64_t rows = id; rows < 900; rows += 97)
        CheckLayer(layer, rows, static_cast<float>(id));
    });
  }
  for (std::thread& thread : threads) thread.join();
  tc_function_release(layer);
  tc_module_release(module);
  tc_program_release(program);
  tc_context_release(context);
}

std::string Damaged(std::string bytes, std::mt19937& random) {
  for (uint32_t changes = 1 + random() % 3; changes > 0 && !bytes.empty(); --changes) {
    const size_t place = random() % bytes.size();
    const uint32_t kind = random() % 16;
    if (kind == 0) {
      bytes.resize(place);
    } else {
      bytes[place] = static_cast<char>(kind < 6    ? random()
                                       : kind < 11 ? random() % 8
                                                   : bytes[place] + kind - 13);
    }
  }
  return bytes;
}

// TENSORC_MODELS names a folder of more small models to damage.
TEST(Model, IsReadOrRefusedWhateverItsBytes) {
  std::vector<std::string> samples(10, Layer(2));
  if (const char* folder = std::getenv("TENSORC_MODELS")) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      std::ifstream file(entry.path(), std::ios::binary);
      samples.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
    }
  }
  int accepted = 0;
  for (size_t i = 0; i < samples.size(); ++i) {
    std::mt19937 random(i);
    for (int trial = 0; trial < 100; ++trial) {
      tc_program* program = ProgramOf(Damaged(samples[i], random));
      accepted += program != nullptr ? 1 : 0;
      tc_program_release(program);
    }
  }
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, std::ssize(samples) * 50);
}

}  // namespace
}  // namespace tensorc
