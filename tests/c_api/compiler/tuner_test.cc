#include <cmath>
#include <string>

#include "gmock/gmock.h"
#include "tests/support/client.h"

namespace tensorc {
namespace {

class TunerMisuse : public testing::Test {
 protected:
  tc_error* Create(tc_tune_options options = {}) {
    options.struct_size = sizeof(options);
    return tc_tuner_create(context.get(), program.get(), &compile, &options, tuner.out());
  }

  const tc::Context context;
  const tc::Program program = tc::Program::Parse("@T.prim_func\ndef f() -> T.int32:\n  return 1");
  const std::string path = testing::TempDir() + "/records.jsonl";
  tc_compile_options compile{.struct_size = sizeof(compile), .records_path = path.c_str()};
  tc::Handle<tc_tuner, tc_tuner_retain, tc_tuner_release> tuner;
  tc_trial_info trial{.struct_size = sizeof(trial)};
  tc::Text request;
};

TEST_F(TunerMisuse, Creating) {
  EXPECT_REFUSED(tc_tuner_create(nullptr, program.get(), &compile, nullptr, tuner.out()),
                 "context");
  EXPECT_REFUSED(tc_tuner_create(context.get(), nullptr, &compile, nullptr, tuner.out()),
                 "program");
  EXPECT_REFUSED(tc_tuner_create(context.get(), program.get(), nullptr, nullptr, tuner.out()),
                 "records_path");
  EXPECT_REFUSED(tc_tuner_create(context.get(), program.get(), &compile, nullptr, nullptr), "out");
  const tc_size sizes[] = {{"n", 1}, {"n", 2}, {nullptr, 3}};
  EXPECT_REFUSED(Create({.num_sizes = 1}), "'sizes' is NULL");
  EXPECT_REFUSED(Create({.sizes = sizes, .num_sizes = 2}), "twice");
  EXPECT_REFUSED(Create({.sizes = sizes + 2, .num_sizes = 1}), "is NULL");
  EXPECT_REFUSED(Create({.device = "abacus"}), "abacus");
  EXPECT_REFUSED(Create({.num_threads = -1}), "threads");
  EXPECT_REFUSED(Create({.seconds = NAN}), "budget");
  EXPECT_TC_ERROR(tc::Check(Create({.function = "g"})), TC_NOT_FOUND, "'g'");
  compile.records_path = "/nonexistent/records.jsonl";
  EXPECT_TC_ERROR(tc::Check(Create()), TC_IO_ERROR, "cannot write");
  compile.schedule = "none";
  EXPECT_REFUSED(Create(), "'auto'");
}

TEST_F(TunerMisuse, AskingAndTelling) {
  tc::Check(Create());
  tc_tuner_retain(nullptr);
  tc_tuner_release(nullptr);
  tc_tune_progress unsized{};
  EXPECT_REFUSED(tc_tuner_ask(nullptr, &trial, request.out()), "'tuner'");
  EXPECT_REFUSED(tc_tuner_ask(tuner.get(), nullptr, request.out()), "'info'");
  EXPECT_REFUSED(tc_tuner_ask(tuner.get(), &trial, nullptr), "'request'");
  EXPECT_REFUSED(tc_tuner_get_progress(nullptr, &unsized), "'tuner'");
  EXPECT_REFUSED(tc_tuner_get_progress(tuner.get(), nullptr), "'progress'");
  EXPECT_REFUSED(tc_tuner_get_progress(tuner.get(), &unsized), "struct_size");

  tc::Check(tc_tuner_ask(tuner.get(), &trial, request.out()));
  ASSERT_TRUE(request);
  const int64_t id = trial.id;
  tc::Check(tc_tuner_ask(tuner.get(), &trial, request.out()));
  EXPECT_FALSE(request) << "the rules' schedule runs alone";
  EXPECT_REFUSED(tc_tuner_tell(nullptr, id, TC_TRIAL_LOST, nullptr, 0), "'tuner'");
  EXPECT_REFUSED(tc_tuner_tell(tuner.get(), id, TC_TRIAL_RAN, nullptr, 1), "'text'");
  EXPECT_REFUSED(tc_tuner_tell(tuner.get(), id, 3, nullptr, 0), "no outcome 3");
  tc::Check(tc_tuner_tell(tuner.get(), id, TC_TRIAL_LOST, nullptr, 0));
  EXPECT_REFUSED(tc_tuner_tell(tuner.get(), id, TC_TRIAL_LOST, nullptr, 0), "is running");

  tc::Check(tc_tuner_ask(tuner.get(), &trial, request.out()));
  EXPECT_TC_ERROR(tc::Check(tc_tuner_tell(tuner.get(), trial.id, TC_TRIAL_RAN, "{}", 2)),
                  TC_IO_ERROR, "no measurement");
}

}  // namespace
}  // namespace tensorc
