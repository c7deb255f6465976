#include "compiler/lower/gpu/few_arguments.h"

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// Of 128 that fit. The rest is for a bundle of each type of buffer and of scalar, and the status.
constexpr size_t kMostBuffers = 80;
constexpr size_t kMostArguments = 112;
// For a kernel that copies, each takes three arguments.
constexpr size_t kCopiesAtOnce = 24;
// In elements, so that vectors stay aligned.
constexpr int64_t kAlignment = 16;

struct Member {
  Buffer buffer;
  Buffer bundle;
  Expr offset;
  Expr extent;
};

Expr Named(const Expr& value, Bundling& host) {
  if (AsInt(value)) return value;
  const Var name = IndexVar("place");
  host.before.push_back(MakeStmt(Bind{name, value}));
  return name;
}

void Copy(const std::vector<Member>& members, bool is_back, KernelLauncher launch,
          std::vector<Stmt>& host) {
  for (size_t first = 0; first < members.size(); first += kCopiesAtOnce) {
    const Var i = IndexVar("i");
    Expr longest = Index(0);
    std::vector<Stmt> copies;
    for (size_t k = first; k < std::min(first + kCopiesAtOnce, members.size()); ++k) {
      const auto& [buffer, bundle, offset, extent] = members[k];
      longest = Max(longest, extent);
      copies.push_back(
          MakeIf(Lt(i, extent), is_back ? MakeStore(buffer, {i}, MakeLoad(bundle, {offset + i}))
                                        : MakeStore(bundle, {offset + i}, MakeLoad(buffer, {i}))));
    }
    host.push_back(launch(MakeFor(i, longest, MakeSeq(copies), LoopKind::kParallel)));
  }
}

}  // namespace

void BundleBuffers(Stmt& body, const std::vector<Param>& params, KernelLauncher launch,
                   Bundling& host) {
  std::map<std::string, std::vector<Member>> by_type;
  size_t count = 0;
  for (const Param& param : params) {
    if (param.buffer && ++count > kMostBuffers)
      by_type[TypeName(param.buffer->type)].push_back({param.buffer});
  }
  const std::vector<Buffer> written = BuffersWritten(body);
  for (auto& [type, members] : by_type) {
    Expr lines = Index(0);
    for (Member& member : members) {
      member.offset = lines * kAlignment;
      member.extent = Named(Max(member.buffer->shape[0], Index(0)), host);
      lines = Named(lines + CeilDiv(member.extent, Index(kAlignment)), host);
    }
    const Buffer bundle({"bundle", members[0].buffer->type, {lines * kAlignment}});
    host.before.push_back(MakeStmt(Allocate{bundle, Placement::kHeap}));
    std::unordered_map<Buffer, Expr> offsets;
    for (Member& member : members) {
      member.bundle = bundle;
      offsets[member.buffer] = member.offset;
    }
    body = RewriteAccesses(body, [&](const Element& element) {
      const auto offset = offsets.find(element.buffer);
      return offset == offsets.end() ? element
                                     : Element{bundle, {offset->second + element.indices[0]}};
    });
    Copy(members, /*is_back=*/false, launch, host.before);
    std::erase_if(
        members, [&](const Member& each) { return std::ranges::count(written, each.buffer) == 0; });
    Copy(members, /*is_back=*/true, launch, host.after);
  }
}

void BundleScalars(Stmt& body, const std::vector<Param>& params, KernelLauncher launch,
                   Bundling& host) {
  std::map<std::string, std::vector<Var>> by_type;
  for (size_t i = kMostArguments; i < params.size(); ++i) {
    if (params[i].var) by_type[TypeName(params[i].type)].push_back(params[i].var);
  }
  for (const auto& [type, vars] : by_type) {
    const Buffer bundle({"scalars", vars[0].type(), {Index(std::ssize(vars))}});
    host.before.push_back(MakeStmt(Allocate{bundle, Placement::kHeap}));
    std::vector<Stmt> stores;
    std::vector<Stmt> stmts;
    for (const Var& var : vars) {
      const Expr place = Index(std::ssize(stmts));
      stmts.push_back(MakeStmt(Bind{var, MakeLoad(bundle, {place})}));
      stores.push_back(MakeStore(bundle, {place}, var));
      if (stores.size() == kMostBuffers || var == vars.back())
        host.before.push_back(launch(MakeSeq(std::exchange(stores, {}))));
    }
    body = MakeSeq({MakeSeq(stmts), body});
  }
}

}  // namespace tensorc
