#include "compiler/codegen/llvm/builder.h"

#include <llvm-c/TargetMachine.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "compiler/base/error.h"

namespace tensorc::llvm_ir {
namespace {

std::vector<LLVMValueRef> RefsOf(const std::vector<Value>& values) {
  std::vector<LLVMValueRef> refs;
  refs.reserve(values.size());
  for (const Value& value : values) refs.push_back(value.ref);
  return refs;
}

// `value` is one of the 16-bit type's own.
int64_t BitsOfNarrowFloat(double value, DType type) {
  const auto single = std::bit_cast<uint32_t>(static_cast<float>(value));
  if (type.kind == TypeKind::kBFloat) return single >> 16;
  const uint32_t sign = single >> 31 << 15;
  const double magnitude = std::fabs(value);
  if (!std::isfinite(value)) return sign | (std::isnan(value) ? 0x7E00 : 0x7C00);
  if (magnitude < 0x1p-14) return sign | static_cast<uint32_t>(magnitude * 0x1p24);
  return sign | (((single & 0x7FFFFFFF) >> 13) - ((127 - 15) << 10));
}

Value SizeOf(Value memory) {
  return memory.builder->Int(kInt64, LLVMGetArrayLength2(LLVMGetAllocatedType(memory.ref)));
}

std::string TuningOf(const CpuTarget& cpu) {
  if (cpu.tuning != "native") return cpu.tuning;
  char* const message = LLVMGetHostCPUName();
  std::string name = message;
  LLVMDisposeMessage(message);
  return name;
}

}  // namespace

Builder::Builder(LLVMModuleRef module, const CpuTarget& cpu)
    : module_(module),
      context_(LLVMGetModuleContext(module)),
      ir_(LLVMCreateBuilderInContext(context_)),
      cpu_(cpu) {}

Builder::~Builder() { LLVMDisposeBuilder(ir_); }

LLVMTypeRef Builder::TypeOf(DType type) const {
  if (type.is_vector()) return LLVMVectorType(TypeOf(type.element()), type.lanes);
  if (type.is_void()) return LLVMVoidTypeInContext(context_);
  if (type == kOpaque) return LLVMPointerTypeInContext(context_, 0);
  if (type == kFloat32) return LLVMFloatTypeInContext(context_);
  if (type == kFloat64) return LLVMDoubleTypeInContext(context_);
  return LLVMIntTypeInContext(context_, type.is_bool() ? 1 : type.bits);
}

Value Builder::Int(DType type, int64_t value) {
  const Value lane{this, LLVMConstInt(TypeOf(type.element()), value, 1), type.element()};
  return type.is_vector() ? Vector(std::vector<Value>(type.lanes, lane)) : lane;
}

Value Builder::Float(DType type, double value) {
  if (type.bits == 16) return Int(type, BitsOfNarrowFloat(value, type));
  const Value lane{this, LLVMConstReal(TypeOf(type.element()), value), type.element()};
  return type.is_vector() ? Vector(std::vector<Value>(type.lanes, lane)) : lane;
}

Value Builder::Zero(DType type) { return {this, LLVMConstNull(TypeOf(type)), type}; }

Value Builder::Poison(DType type) { return {this, LLVMGetPoison(TypeOf(type)), type}; }

Value Builder::Iota(DType type, int64_t step) {
  std::vector<Value> lanes;
  for (uint64_t lane = 0; lane < type.lanes; ++lane) {
    lanes.push_back(Int(type.element(), static_cast<int64_t>(lane * step)));
  }
  return Vector(lanes);
}

Value Builder::Vector(const std::vector<Value>& literals) {
  if (literals.size() == 1) return literals[0];
  std::vector<LLVMValueRef> refs = RefsOf(literals);
  return {this, LLVMConstVector(refs.data(), refs.size()),
          literals[0].type.WithLanes(static_cast<int>(refs.size()))};
}

Value Builder::String(absl::string_view text) {
  LLVMValueRef bytes = LLVMConstStringInContext2(context_, text.data(), text.size(), 0);
  LLVMValueRef global = LLVMAddGlobal(module_, LLVMTypeOf(bytes), "text");
  LLVMSetInitializer(global, bytes);
  LLVMSetGlobalConstant(global, 1);
  LLVMSetLinkage(global, LLVMPrivateLinkage);
  LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
  LLVMSetAlignment(global, 1);
  return {this, global, kOpaque};
}

Value Builder::Missing(DType type, absl::string_view name) {
  status_.Update(Error(kInternalError, "lowered code uses '", name, "' where it is not defined"));
  return Zero(type);
}

LLVMAttributeRef Builder::Attribute(absl::string_view name, uint64_t value) const {
  return LLVMCreateEnumAttribute(context_,
                                 LLVMGetEnumAttributeKindForName(name.data(), name.size()), value);
}

void Builder::DescribeProcessor(LLVMValueRef function) const {
  const auto set = [&](const char* key, const std::string& value) {
    LLVMAddTargetDependentFunctionAttr(function, key, value.c_str());
  };
  set("target-cpu", cpu_.baseline);
  set("tune-cpu", TuningOf(cpu_));
  set("target-features", FeatureList(cpu_));
  // Tuned for some processors, LLVM would otherwise halve 512-bit vectors.
  set("prefer-vector-width", absl::StrCat(cpu_.vector_bytes * 8));
  // An image imports nothing, so LLVM may not invent a call of memcpy or of libm.
  set("no-builtins", "");
}

LLVMValueRef Builder::AddFunction(const std::string& name, DType result,
                                  const std::vector<DType>& params) {
  std::vector<LLVMTypeRef> types;
  types.reserve(params.size());
  for (const DType param : params) types.push_back(TypeOf(param));
  return LLVMAddFunction(module_, name.c_str(),
                         LLVMFunctionType(TypeOf(result), types.data(), types.size(), 0));
}

Value Builder::Declare(const std::string& name, DType result, const std::vector<DType>& params) {
  LLVMValueRef declared = LLVMGetNamedFunction(module_, name.c_str());
  if (declared == nullptr) {
    declared = AddFunction(name, result, params);
    LLVMSetVisibility(declared, LLVMHiddenVisibility);
  }
  return {this, declared, kOpaque};
}

Value Builder::Define(const std::string& name, DType result, const std::vector<DType>& params,
                      absl::FunctionRef<void(const std::vector<Value>&)> emit) {
  LLVMValueRef defined = AddFunction(name, result, params);
  LLVMSetLinkage(defined, LLVMInternalLinkage);
  LLVMAddAttributeAtIndex(defined, LLVMAttributeFunctionIndex, Attribute("nounwind"));
  DescribeProcessor(defined);

  std::vector<Value> args;
  args.reserve(params.size());
  for (const DType param : params) {
    args.push_back({this, LLVMGetParam(defined, args.size()), param});
  }
  const BasicBlock outer = block();
  LLVMPositionBuilderAtEnd(ir_, LLVMAppendBasicBlockInContext(context_, defined, "entry"));
  emit(args);
  if (outer != nullptr) LLVMPositionBuilderAtEnd(ir_, outer);
  return {this, defined, kOpaque};
}

void Builder::MarkNoAlias(Value argument) {
  unsigned position = 1;
  for (LLVMValueRef earlier = argument.ref; (earlier = LLVMGetPreviousParam(earlier)) != nullptr;) {
    ++position;
  }
  LLVMAddAttributeAtIndex(LLVMGetParamParent(argument.ref), position, Attribute("noalias"));
}

Value Builder::Call(Value function, DType result, const std::vector<Value>& args) {
  std::vector<LLVMValueRef> refs = RefsOf(args);
  std::vector<LLVMTypeRef> types;
  std::transform(refs.begin(), refs.end(), std::back_inserter(types), LLVMTypeOf);
  LLVMTypeRef type = LLVMFunctionType(TypeOf(result), types.data(), types.size(), 0);
  return {this, LLVMBuildCall2(ir_, type, function.ref, refs.data(), refs.size(), ""), result};
}

Value Builder::CallPure(Value function, DType result, const std::vector<Value>& args) {
  const Value call = Call(function, result, args);
  // The `memory` attribute with the value 0 says that none is touched.
  for (const char* name : {"memory", "nounwind", "willreturn"}) {
    LLVMAddCallSiteAttribute(call.ref, LLVMAttributeFunctionIndex, Attribute(name));
  }
  return call;
}

Value Builder::Intrinsic(absl::string_view name, DType result, const std::vector<Value>& args,
                         const std::vector<DType>& overloads) {
  const std::string full_name = absl::StrCat("llvm.", name);
  std::vector<LLVMTypeRef> types;
  types.reserve(overloads.size());
  for (const DType type : overloads) types.push_back(TypeOf(type));
  LLVMValueRef declared = LLVMGetIntrinsicDeclaration(
      module_, LLVMLookupIntrinsicID(full_name.data(), full_name.size()), types.data(),
      types.size());
  std::vector<LLVMValueRef> refs = RefsOf(args);
  return {
      this,
      LLVMBuildCall2(ir_, LLVMGlobalGetValueType(declared), declared, refs.data(), refs.size(), ""),
      result};
}

void Builder::Return(Value value) { LLVMBuildRet(ir_, value.ref); }

BasicBlock Builder::NewBlock(const char* name) {
  return LLVMAppendBasicBlockInContext(context_, function(), name);
}

void Builder::Enter(BasicBlock block) {
  LLVMMoveBasicBlockAfter(block, this->block());
  LLVMPositionBuilderAtEnd(ir_, block);
}

void Builder::Jump(BasicBlock to) { LLVMBuildBr(ir_, to); }

void Builder::Branch(Value condition, BasicBlock if_true, BasicBlock if_false) {
  LLVMBuildCondBr(ir_, condition.ref, if_true, if_false);
}

Value Builder::IfElse(Value condition, absl::FunctionRef<Value()> if_true,
                      absl::FunctionRef<Value()> if_false) {
  BasicBlock sides[] = {NewBlock("then"), NewBlock("else")};
  const BasicBlock join = NewBlock("join");
  Branch(condition, sides[0], sides[1]);
  Value value;
  LLVMValueRef values[2];
  for (int side = 0; side < 2; ++side) {
    Enter(sides[side]);
    value = side == 0 ? if_true() : if_false();
    values[side] = value.ref;
    sides[side] = block();
    Jump(join);
  }
  Enter(join);
  if (!value || value.type.is_void()) return {};
  LLVMValueRef phi = LLVMBuildPhi(ir_, TypeOf(value.type), "");
  LLVMAddIncoming(phi, values, sides, 2);
  return value.With(phi);
}

BasicBlock Builder::BranchRarely(Value condition) {
  const BasicBlock failed = NewBlock("failed");
  const BasicBlock passed = NewBlock("passed");
  LLVMMetadataRef weights[] = {LLVMMDStringInContext2(context_, "branch_weights", 14),
                               LLVMValueAsMetadata(Int(kInt32, 1).ref),
                               LLVMValueAsMetadata(Int(kInt32, 1 << 20).ref)};
  LLVMSetMetadata(LLVMBuildCondBr(ir_, condition.ref, failed, passed),
                  LLVMGetMDKindIDInContext(context_, "prof", 4),
                  LLVMMetadataAsValue(context_, LLVMMDNodeInContext2(context_, weights, 3)));
  Enter(failed);
  return passed;
}

void Builder::Rarely(Value condition, absl::FunctionRef<void()> body) {
  const BasicBlock passed = BranchRarely(condition);
  body();
  Jump(passed);
  Enter(passed);
}

void Builder::FailIf(Value condition, absl::FunctionRef<void()> report) {
  const BasicBlock passed = BranchRarely(condition);
  report();
  Return(Int(kInt32, 1));
  Enter(passed);
}

void Builder::MarkScalarLoops() {
  LLVMAddTargetDependentFunctionAttr(function(), std::string(kScalarLoops).c_str(), "");
}

bool Builder::has_scalar_loops() const {
  return LLVMGetStringAttributeAtIndex(function(), LLVMAttributeFunctionIndex, kScalarLoops.data(),
                                       kScalarLoops.size()) != nullptr;
}

void Builder::Loop(Value begin, Value end, absl::FunctionRef<void(Value, BasicBlock)> body) {
  // The test is at the bottom, where LLVM would otherwise spend a pass to move it.
  BasicBlock before = block();
  const BasicBlock top = NewBlock("loop");
  const BasicBlock done = NewBlock("done");
  LLVMBuildCondBr(ir_, LLVMBuildICmp(ir_, LLVMIntSLT, begin.ref, end.ref, ""), top, done);
  Enter(top);
  LLVMValueRef counter = LLVMBuildPhi(ir_, TypeOf(kIndex), "");
  LLVMAddIncoming(counter, &begin.ref, &before, 1);
  body(begin.With(counter), done);
  LLVMValueRef next = LLVMBuildNSWAdd(ir_, counter, Int(kIndex, 1).ref, "");
  BasicBlock bottom = block();
  LLVMAddIncoming(counter, &next, &bottom, 1);
  LLVMBuildCondBr(ir_, LLVMBuildICmp(ir_, LLVMIntNE, next, end.ref, ""), top, done);
  Enter(done);
}

Value Builder::Alloca(int64_t bytes, int alignment) {
  const BasicBlock current = block();
  const BasicBlock entry = LLVMGetEntryBasicBlock(function());
  LLVMPositionBuilder(ir_, entry, LLVMGetFirstInstruction(entry));
  LLVMValueRef memory = LLVMBuildAlloca(ir_, LLVMArrayType2(TypeOf(kUInt8), bytes), "");
  LLVMSetAlignment(memory, alignment);
  LLVMPositionBuilderAtEnd(ir_, current);
  return {this, memory, kOpaque};
}

void Builder::BeginLifetime(Value memory) {
  Intrinsic("lifetime.start", kVoid, {SizeOf(memory), memory}, {kOpaque});
}

void Builder::EndLifetime(Value memory) {
  Intrinsic("lifetime.end", kVoid, {SizeOf(memory), memory}, {kOpaque});
}

Value Builder::Load(DType type, Value address) {
  LLVMValueRef load = LLVMBuildLoad2(ir_, TypeOf(type), address.ref, "");
  LLVMSetAlignment(load, type.bytes());
  return {this, load, type};
}

void Builder::Store(Value value, Value address) {
  LLVMSetAlignment(LLVMBuildStore(ir_, value.ref, address.ref), value.type.bytes());
}

Value Builder::Offset(Value address, int64_t bytes) {
  LLVMValueRef offset = Int(kIndex, bytes).ref;
  return address.With(LLVMBuildGEP2(ir_, TypeOf(kUInt8), address.ref, &offset, 1, ""));
}

void Name(Value value, absl::string_view name) {
  if (value.is_constant()) return;
  // LLVM takes no zero byte in a name.
  name = name.substr(0, name.find('\0'));
  LLVMSetValueName2(value.ref, name.data(), name.size());
}

std::string FeatureList(const CpuTarget& cpu) {
  std::vector<std::string> features;
  for (const std::string& feature : cpu.features) features.push_back("+" + feature);
  if (cpu.Has("avx512f")) features.emplace_back("+evex512");
  // Whatever the code is tuned for, a Cortex-A53 runs it if it needs nothing newer.
  const auto is_in_a53 = [](const std::string& feature) { return feature == "neon"; };
  if (cpu.architecture == "aarch64" && std::ranges::all_of(cpu.features, is_in_a53)) {
    features.emplace_back("+fix-cortex-a53-835769");
  }
  return absl::StrJoin(features, ",");
}

}  // namespace tensorc::llvm_ir
