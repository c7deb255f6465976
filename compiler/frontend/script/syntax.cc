#include "compiler/frontend/script/syntax.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "compiler/base/error.h"
#include "compiler/frontend/script/lexer.h"
#include "compiler/ir/limits.h"

namespace tensorc {
namespace {

using Children = std::vector<const Syntax*>;

constexpr int kNotPrecedence = 3;
constexpr int kComparisonPrecedence = 4;
constexpr int kPrefixPrecedence = 11;
constexpr int kPowerPrecedence = 12;
// Calls, tuples and comparisons add levels that make no operation.
constexpr int kMaxSyntaxDepth = kMaxExprDepth + 3 * kMaxNesting;

// Zero unless the token is a binary operator.
int PrecedenceOf(const Token& token) {
  constexpr std::pair<absl::string_view, int> kOperators[] = {{"+", 9},
                                                              {"-", 9},
                                                              {"*", 10},
                                                              {"/", 10},
                                                              {"//", 10},
                                                              {"%", 10},
                                                              {"<", 4},
                                                              {"<=", 4},
                                                              {">", 4},
                                                              {">=", 4},
                                                              {"==", 4},
                                                              {"!=", 4},
                                                              {"is", 4},
                                                              {"in", 4},
                                                              {"not", 4},
                                                              {"and", 2},
                                                              {"or", 1},
                                                              {"|", 5},
                                                              {"^", 6},
                                                              {"&", 7},
                                                              {"<<", 8},
                                                              {">>", 8},
                                                              {"**", kPowerPrecedence}};
  if (token.kind != TokenKind::kSymbol) return 0;
  for (const auto& [text, precedence] : kOperators) {
    if (token.text[0] == text[0] && token.text == text) return precedence;
  }
  return 0;
}

// After the first error it sees only the end of the text, so every loop stops.
class SyntaxParser {
 public:
  SyntaxParser(SyntaxTree& tree, std::vector<Token> tokens)
      : tree_(tree), tokens_(std::move(tokens)) {}

  absl::Status Run() {
    tree_.root = Statements();
    return status_;
  }

 private:
  const Token& Peek(size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  bool At(TokenKind kind) const { return Peek().kind == kind; }
  bool At(absl::string_view symbol) const {
    return At(TokenKind::kSymbol) && Peek().text == symbol;
  }
  bool AtEndOfStatement() const {
    return At(TokenKind::kNewline) || At(TokenKind::kEnd) || At(";");
  }

  const Token& Take() { return At(TokenKind::kEnd) ? Peek() : tokens_[next_++]; }

  template <typename What>
  bool Accept(What what) {
    if (!At(what)) return false;
    Take();
    return true;
  }

  void Fail(const Token& token, absl::string_view message) {
    if (status_.ok()) {
      status_ = Error(kProgramError, Diagnostic(tree_.source.get(), token.pos, message));
    }
    next_ = tokens_.size() - 1;
  }

  void FailExpecting(absl::string_view what) {
    constexpr size_t kLongestShown = 40;
    std::string found = absl::StrCat("'", Peek().text, "'");
    if (At(TokenKind::kString) || found.size() > kLongestShown) found = "this";
    if (At(TokenKind::kNewline)) found = "the end of the line";
    if (At(TokenKind::kIndent)) found = "more indentation";
    if (At(TokenKind::kDedent) || At(TokenKind::kEnd)) found = "the end of the block";
    Fail(Peek(), absl::StrCat("syntax error: expected ", what, " but found ", found));
  }

  void Expect(absl::string_view symbol) {
    if (!Accept(symbol)) FailExpecting(absl::StrCat("'", symbol, "'"));
  }

  absl::string_view TakeName() {
    if (!At(TokenKind::kName)) FailExpecting("a name");
    return Take().text;
  }

  uint32_t EndOf(const Token& token) const {
    return token.text.data() + token.text.size() - tree_.source->text.data();
  }

  // A node that reaches from token `first` to the last one taken.
  const Syntax* Make(SyntaxKind kind, size_t first, absl::string_view text = {},
                     Children children = {}) {
    const Token& start = tokens_[first];
    const Token& last = tokens_[std::max(first + 1, next_) - 1];
    Syntax node{.kind = kind, .pos = start.pos, .text = std::string(text)};
    if (last.pos.line == start.pos.line) {
      node.pos.length = last.pos.column + last.pos.length - start.pos.column;
    }
    node.begin = start.text.data() - tree_.source->text.data();
    node.end = EndOf(last);
    for (const Syntax* child : children) {
      if (child != nullptr && kind < SyntaxKind::kSuite) {
        node.depth = std::max(node.depth, child->depth + 1);
      }
    }
    if (node.depth > kMaxSyntaxDepth) FailTooDeep(start);
    node.children = std::move(children);
    return &tree_.nodes->emplace_back(std::move(node));
  }

  void FailTooDeep(const Token& token) {
    Fail(token, absl::StrCat("the expression is too deep: the limit on depth is ", kMaxExprDepth));
  }

  const Syntax* Comprehension(size_t first, const Syntax* element) {
    Children parts = {element};
    for (size_t clause = next_; At("for") || At("if"); clause = next_) {
      Children operands;
      if (Take().text == "for") {
        operands.push_back(List(&SyntaxParser::Postfix));
        Expect("in");
      }
      operands.push_back(Operation(1));
      parts.push_back(
          Make(SyntaxKind::kKeyword, clause, tokens_[clause].text, std::move(operands)));
      if (std::ssize(parts) > kMaxNesting) FailTooDeep(Peek());
    }
    return Make(SyntaxKind::kComprehension, first, {}, std::move(parts));
  }

  const Syntax* ListDisplay() {
    const size_t first = next_ - 1;
    Children items = Items("]", &SyntaxParser::Item);
    // A comprehension in brackets of its own is an item like any other.
    const bool is_bare = items.size() == 1 && items[0]->kind == SyntaxKind::kComprehension &&
                         items[0]->end == EndOf(tokens_[next_ - 2]);
    return is_bare ? items[0] : Make(SyntaxKind::kList, first, {}, std::move(items));
  }

  // Items separated by commas, up to and including `closing`.
  Children Items(absl::string_view closing, const Syntax* (SyntaxParser::*item)()) {
    Children items;
    while (!At(closing) && status_.ok()) {
      const size_t first = next_;
      items.push_back((this->*item)());
      if (At("for") && items.size() == 1) items[0] = Comprehension(first, items[0]);
      if (!Accept(",")) break;
    }
    if (!Accept(closing)) FailExpecting(absl::StrCat("',' or '", closing, "'"));
    return items;
  }

  // One item, or a tuple if there is a comma.
  const Syntax* Enclosed(absl::string_view closing, const Syntax* (SyntaxParser::*item)()) {
    const size_t first = next_ - 1;
    Children items = Items(closing, item);
    const bool is_alone = items.size() == 1 && tokens_[next_ - 2].text != ",";
    const bool is_unpacked =
        is_alone && items[0]->kind == SyntaxKind::kUnary && items[0]->text == "*";
    if (is_alone && !is_unpacked) return items[0];
    return Make(SyntaxKind::kTuple, first, {}, std::move(items));
  }

  const Syntax* Item() {
    const size_t first = next_;
    return Accept("*") ? Make(SyntaxKind::kUnary, first, "*", {Expression()}) : Expression();
  }

  const Syntax* Argument() {
    const size_t first = next_;
    if (Accept("**")) return Make(SyntaxKind::kKeyword, first, "**", {Expression()});
    if (!At(TokenKind::kName) || Peek(1).text != "=") return Item();
    next_ += 2;
    return Make(SyntaxKind::kKeyword, first, tokens_[first].text, {Expression()});
  }

  const Syntax* IndexItem() {
    const size_t first = next_;
    Children parts = {At(":") ? nullptr : Item()};
    if (!At(":") && parts[0] != nullptr) return parts[0];
    while (parts.size() < 3 && Accept(":")) {
      parts.push_back(At(":") || At(",") || At("]") ? nullptr : Expression());
    }
    parts.resize(3);
    return Make(SyntaxKind::kSlice, first, {}, std::move(parts));
  }

  const Syntax* Dictionary() {
    const size_t first = next_ - 1;
    Children items;
    while (!At("}") && status_.ok()) {
      items.push_back(Expression());
      Expect(":");
      items.push_back(Expression());
      if (!Accept(",")) break;
    }
    Expect("}");
    return Make(SyntaxKind::kDict, first, {}, std::move(items));
  }

  const Syntax* Strings() {
    const size_t first = next_;
    std::string value;
    std::string format;
    bool has_fields = false;
    while (At(TokenKind::kString)) {
      const Token& token = Take();
      const absl::StatusOr<std::string> part = Unquote(token.text);
      if (!part.ok()) Fail(token, part.status().message());
      const std::string text = part.value_or("");
      has_fields |= token.text[0] == 'f';
      value += text;
      format += token.text[0] == 'f' ? text : absl::StrReplaceAll(text, {{"{", "{{"}, {"}", "}}"}});
    }
    return has_fields ? Make(SyntaxKind::kFormat, first, format)
                      : Make(SyntaxKind::kString, first, value);
  }

  const Syntax* Atom() {
    const size_t first = next_;
    if (At(TokenKind::kName)) return Make(SyntaxKind::kName, first, Take().text);
    if (At(TokenKind::kInt) || At(TokenKind::kFloat)) {
      const SyntaxKind kind = At(TokenKind::kInt) ? SyntaxKind::kInt : SyntaxKind::kFloat;
      std::string digits(Take().text);
      std::erase(digits, '_');
      return Make(kind, first, digits);
    }
    if (At(TokenKind::kString)) return Strings();
    if (At("True") || At("False") || At("None") || At("...")) {
      return Make(SyntaxKind::kConstant, first, Take().text);
    }
    if (Accept("(")) return Enclosed(")", &SyntaxParser::Item);
    if (Accept("[")) return ListDisplay();
    if (Accept("{")) return Dictionary();
    FailExpecting("an expression");
    return Make(SyntaxKind::kConstant, first, "None");
  }

  const Syntax* Call(size_t first, const Syntax* callee) {
    Children children = Items(")", &SyntaxParser::Argument);
    const auto is_positional = [](const Syntax* arg) { return arg->kind != SyntaxKind::kKeyword; };
    if (!std::is_partitioned(children.begin(), children.end(), is_positional)) {
      Fail(tokens_[first], "syntax error: a positional argument follows a keyword argument");
    }
    children.insert(children.begin(), callee);
    return Make(SyntaxKind::kCall, first, {}, std::move(children));
  }

  const Syntax* Postfix() {
    const size_t first = next_;
    const Syntax* node = Atom();
    while (true) {
      if (Accept(".")) {
        node = Make(SyntaxKind::kAttribute, first, TakeName(), {node});
      } else if (Accept("(")) {
        node = Call(first, node);
      } else if (Accept("[")) {
        if (At("]")) FailExpecting("an index");
        node = Make(SyntaxKind::kSubscript, first, {},
                    {node, Enclosed("]", &SyntaxParser::IndexItem)});
      } else {
        return node;
      }
    }
  }

  const Syntax* Comparisons(size_t first, const Syntax* left) {
    Children links = {left};
    while (PrecedenceOf(Peek()) == kComparisonPrecedence) {
      const size_t link = next_++;
      std::string name(tokens_[link].text);
      if (name == "not") Expect("in");
      if (name == "not" || (name == "is" && Accept("not")))
        absl::StrAppend(&name, " ", tokens_[next_ - 1].text);
      links.push_back(
          Make(SyntaxKind::kKeyword, link, name, {Operation(kComparisonPrecedence + 1)}));
    }
    return Make(SyntaxKind::kCompare, first, {}, std::move(links));
  }

  // An expression whose operators bind at least as tightly as `lowest`.
  const Syntax* Operation(int lowest) {
    const size_t first = next_;
    if (++recursion_ > kMaxSyntaxDepth) FailTooDeep(Peek());
    const Syntax* node = nullptr;
    if (lowest <= kNotPrecedence && Accept("not")) {
      node = Make(SyntaxKind::kUnary, first, "not", {Operation(kNotPrecedence)});
    } else if (Accept("-") || Accept("+") || Accept("~")) {
      node = Make(SyntaxKind::kUnary, first, tokens_[first].text, {Operation(kPrefixPrecedence)});
    } else {
      node = Postfix();
    }
    for (int precedence = 0; (precedence = PrecedenceOf(Peek())) >= lowest;) {
      if (precedence == kComparisonPrecedence) {
        node = Comparisons(first, node);
        continue;
      }
      const absl::string_view text = Take().text;
      const int right = precedence == kPowerPrecedence ? kPrefixPrecedence : precedence + 1;
      node = Make(SyntaxKind::kBinary, first, text, {node, Operation(right)});
    }
    --recursion_;
    return node;
  }

  const Syntax* ParameterOf(bool may_have_type) {
    const size_t first = next_;
    std::string name(At("*") || At("**") ? Take().text : "");
    if (name.empty() || !At(",")) absl::StrAppend(&name, TakeName());
    const Syntax* annotation = may_have_type && Accept(":") ? Expression() : nullptr;
    return Make(SyntaxKind::kKeyword, first, name,
                {annotation, Accept("=") ? Expression() : nullptr});
  }
  const Syntax* Parameter() { return ParameterOf(true); }
  const Syntax* BareParameter() { return ParameterOf(false); }

  const Syntax* Expression() {
    const size_t first = next_;
    const Syntax* node = nullptr;
    const bool is_lambda = Accept("lambda");
    if (!is_lambda) {
      node = Operation(1);
      if (At("@")) Fail(Peek(), "the operator '@' is not supported; write the product as loops");
      if (At(":="))
        Fail(Peek(), "the operator ':=' is not supported; assign in a statement before");
      if (!Accept("if")) return node;
    }
    if (++recursion_ > kMaxSyntaxDepth) FailTooDeep(Peek());
    if (is_lambda) {
      Children children = Items(":", &SyntaxParser::BareParameter);
      const Syntax* body = Expression();
      children.insert(children.begin(), body);
      node = Make(SyntaxKind::kLambda, first, {}, std::move(children));
    } else {
      const Syntax* condition = Operation(1);
      Expect("else");
      node = Make(SyntaxKind::kIfElse, first, {}, {condition, node, Expression()});
    }
    --recursion_;
    return node;
  }

  // One item, or a tuple without brackets.
  const Syntax* List(const Syntax* (SyntaxParser::*item)() = &SyntaxParser::Expression) {
    const size_t first = next_;
    Children items = {(this->*item)()};
    if (!At(",")) return items[0];
    while (Accept(",") && !AtEndOfStatement() && !At("=") && !At("in")) {
      items.push_back((this->*item)());
    }
    return Make(SyntaxKind::kTuple, first, {}, std::move(items));
  }

  std::string Path() {
    std::string path(TakeName());
    while (Accept(".")) absl::StrAppend(&path, ".", TakeName());
    return path;
  }

  const Syntax* Import() {
    const size_t first = next_;
    const std::string prefix = Accept("from") ? Path() + "." : "";
    Expect("import");
    const bool is_enclosed = Accept("(");
    Children names;
    do {
      if (is_enclosed && At(")")) break;
      const std::string path = Accept("*") ? "*" : Path();
      const std::string name = Accept("as") ? std::string(TakeName()) : path;
      names.push_back(Make(SyntaxKind::kKeyword, first, name,
                           {Make(SyntaxKind::kString, first, prefix + path)}));
    } while (Accept(","));
    if (is_enclosed) Expect(")");
    return Make(SyntaxKind::kImport, first, {}, std::move(names));
  }

  const Syntax* SimpleStatement() {
    const size_t first = next_;
    if (Accept("pass")) return Make(SyntaxKind::kPass, first);
    if (At("import") || At("from")) return Import();
    if (Accept("return")) {
      return Make(SyntaxKind::kReturn, first, {}, {AtEndOfStatement() ? nullptr : List()});
    }
    if (Accept("assert")) {
      return Make(SyntaxKind::kAssert, first, {},
                  {Expression(), Accept(",") ? Expression() : nullptr});
    }
    if (Accept("break")) return Make(SyntaxKind::kBreak, first);
    if (Accept("continue")) return Make(SyntaxKind::kContinue, first);
    if (Accept("raise")) {
      const Syntax* error = Expression();
      const bool has_text = error->kind == SyntaxKind::kCall && error->children.size() == 2;
      return Make(
          SyntaxKind::kAssert, first, {},
          {Make(SyntaxKind::kConstant, first, "False"), has_text ? error->children[1] : nullptr});
    }
    constexpr std::pair<const char*, const char*> kRefused[] = {
        {"try", "test with 'if' first"},
        {"del", "leave it out"},
        {"global", "return the value, or store it in a buffer"},
        {"nonlocal", "return the value, or store it in a buffer"},
        {"yield", "return a tuple"},
        {"async", "leave it out"},
        {"await", "leave it out"}};
    for (const auto& [keyword, remedy] : kRefused) {
      if (At(keyword)) Fail(Peek(), absl::StrCat("'", keyword, "' is not supported; ", remedy));
    }
    const Syntax* target = List(&SyntaxParser::Item);
    const Syntax* annotation = Accept(":") ? Expression() : nullptr;
    if (annotation != nullptr || At("=")) {
      Expect("=");
      Children parts = {target, List(&SyntaxParser::Item), annotation};
      while (Accept("=")) parts.push_back(std::exchange(parts[1], List()));
      return Make(SyntaxKind::kAssign, first, {}, std::move(parts));
    }
    absl::string_view symbol = Peek().text;
    if (At(TokenKind::kSymbol) && absl::ConsumeSuffix(&symbol, "=")) {
      Take();
      return Make(SyntaxKind::kAugAssign, first, symbol, {target, List()});
    }
    return Make(SyntaxKind::kEvaluate, first, {}, {target});
  }

  void SimpleStatements(Children& statements) {
    do {
      statements.push_back(SimpleStatement());
    } while (Accept(";") && !AtEndOfStatement());
    if (!Accept(TokenKind::kNewline)) FailExpecting("the end of the line");
  }

  void Nest() {
    // A class, a function and a root block hold statements without being any.
    if (++nesting_ > kMaxNesting + 3) {
      Fail(Peek(),
           absl::StrCat("statements nest too deeply: the limit on nesting is ", kMaxNesting));
    }
  }

  const Syntax* Suite() {
    Expect(":");
    if (!Accept(TokenKind::kNewline)) {
      const size_t first = next_;
      Children statements;
      SimpleStatements(statements);
      return Make(SyntaxKind::kSuite, first, {}, std::move(statements));
    }
    if (!Accept(TokenKind::kIndent)) FailExpecting("an indented block");
    Nest();
    const Syntax* suite = Statements();
    --nesting_;
    Accept(TokenKind::kDedent);
    return suite;
  }

  const Syntax* If() {
    const size_t first = next_++;
    Children children = {Expression(), Suite(), nullptr};
    const size_t other = next_;
    Nest();
    if (At("elif")) children[2] = Make(SyntaxKind::kSuite, other, {}, {If()});
    --nesting_;
    if (children[2] == nullptr && Accept("else")) children[2] = Suite();
    return Make(SyntaxKind::kIf, first, {}, std::move(children));
  }

  const Syntax* Definition() {
    const size_t start = next_;
    Children items;
    while (Accept("@")) {
      items.push_back(Expression());
      if (!Accept(TokenKind::kNewline)) FailExpecting("the end of the line");
    }
    const Syntax* decorators = Make(SyntaxKind::kList, start, {}, std::move(items));
    const size_t first = next_;
    const bool is_class = Accept("class");
    if (!is_class) Expect("def");
    const absl::string_view name = TakeName();
    if (is_class) {
      if (Accept("(")) Items(")", &SyntaxParser::Argument);
      return Make(SyntaxKind::kClass, first, name, {decorators, Suite()});
    }
    const Syntax* sizes = Make(SyntaxKind::kList, first, {},
                               Accept("[") ? Items("]", &SyntaxParser::Parameter) : Children());
    Expect("(");
    const Syntax* params = Make(SyntaxKind::kList, first, {}, Items(")", &SyntaxParser::Parameter));
    const Syntax* result = Accept("->") ? Expression() : nullptr;
    return Make(SyntaxKind::kDef, first, name, {decorators, Suite(), params, sizes, result});
  }

  // Null if the next statement is a simple one.
  const Syntax* CompoundStatement() {
    const size_t first = next_;
    if (At("if")) return If();
    if (At("@") || At("def") || At("class")) return Definition();
    if (At("else"))
      Fail(Peek(),
           "this 'else' follows no 'if'; after a loop, test a flag that is set before its 'break'");
    if (Accept("while")) return Make(SyntaxKind::kWhile, first, {}, {Expression(), Suite()});
    if (Accept("for")) {
      const Syntax* target = List(&SyntaxParser::Postfix);
      Expect("in");
      return Make(SyntaxKind::kFor, first, {}, {target, List(), Suite()});
    }
    if (!Accept("with")) return nullptr;
    const Syntax* item = Expression();
    const Syntax* target = Accept("as") ? Postfix() : nullptr;
    return Make(SyntaxKind::kWith, first, {}, {item, Suite(), target});
  }

  const Syntax* Statements() {
    const size_t first = next_;
    Children statements;
    while (!At(TokenKind::kDedent) && !At(TokenKind::kEnd)) {
      if (const Syntax* compound = CompoundStatement()) {
        statements.push_back(compound);
      } else {
        SimpleStatements(statements);
      }
    }
    return Make(SyntaxKind::kSuite, first, {}, std::move(statements));
  }

  SyntaxTree& tree_;
  const std::vector<Token> tokens_;
  size_t next_ = 0;
  int recursion_ = 0;
  int nesting_ = 0;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<SyntaxTree> ParseSyntax(absl::string_view text, std::string file_name,
                                       int first_line) {
  if (std::ssize(text) > kMaxSourceBytes) {
    return Error(kProgramError, file_name, ": error: the source text has ", text.size(),
                 " bytes; the limit is ", kMaxSourceBytes >> 20, " MiB");
  }
  absl::ConsumePrefix(&text, "\xEF\xBB\xBF");
  SyntaxTree tree;
  SourceFile source{std::move(file_name), absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}}),
                    first_line};
  int number = 1;
  for (absl::string_view line : absl::StrSplit(source.text, '\n')) {
    ++number;
    if (!absl::ConsumePrefix(&line, "# tensorc: line ")) continue;
    const std::pair<std::string, std::string> place =
        absl::StrSplit(line, absl::MaxSplits(" of ", 1));
    if (int first = 0; absl::SimpleAtoi(place.first, &first))
      source.excerpts.push_back({number, place.second, first});
  }
  tree.source = std::make_shared<const SourceFile>(std::move(source));
  tree.nodes = std::make_unique<std::deque<Syntax>>();
  TC_ASSIGN_OR_RETURN(std::vector<Token> tokens, Tokenize(*tree.source));
  TC_RETURN_IF_ERROR(SyntaxParser(tree, std::move(tokens)).Run());
  return tree;
}

absl::string_view SourceText(const SyntaxTree& tree, const Syntax& syntax) {
  return absl::string_view(tree.source->text).substr(syntax.begin, syntax.end - syntax.begin);
}

std::optional<uint64_t> IntValue(const Syntax& literal) {
  const std::string& text = literal.text;
  const char prefix = text.size() > 1 ? absl::ascii_tolower(text[1]) : '0';
  const int base = prefix == 'x' ? 16 : (prefix == 'o' ? 8 : (prefix == 'b' ? 2 : 10));
  uint64_t value = 0;
  const char* first = text.data() + (base == 10 ? 0 : 2);
  if (std::from_chars(first, text.data() + text.size(), value, base).ec != std::errc()) {
    return std::nullopt;
  }
  return value;
}

double FloatValue(const Syntax& literal) {
  if (literal.kind == SyntaxKind::kInt) {
    if (const auto value = IntValue(literal)) return static_cast<double>(*value);
  }
  double value = 0;
  return absl::SimpleAtod(literal.text, &value) ? value : std::numeric_limits<double>::infinity();
}

std::string DottedName(const Syntax& syntax) {
  if (syntax.kind == SyntaxKind::kName) return syntax.text;
  if (syntax.kind != SyntaxKind::kAttribute) return {};
  std::string name = DottedName(syntax[0]);
  if (!name.empty()) absl::StrAppend(&name, ".", syntax.text);
  return name;
}

}  // namespace tensorc
