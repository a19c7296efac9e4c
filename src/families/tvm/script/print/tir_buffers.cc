#include "families/tvm/script/print/tir_buffers.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "families/tvm/schemas/storage.h"
#include "families/tvm/script/print/tir.h"
#include "families/tvm/script/print/tir_exprs.h"
#include "families/tvm/script/print/tir_layouts.h"
#include "families/tvm/script/print/tir_nodes.h"
#include "families/tvm/script/print/tir_scope.h"
#include "families/tvm/script/print/tir_types.h"
#include "families/tvm/script/print/tir_views.h"
#include "graph/text_predicates.h"

namespace irlens::tir {
namespace {

constexpr int64_t kDefaultAlignment = 64;
constexpr int64_t kEarlyAlignment = 128;
constexpr auto kEarlyReleases = std::to_array<std::string_view>({"0.7", "0.8", "0.9"});

// What the buffer's release gives one that asks for none.
int64_t UsualAlignment(const NodeReader& reader, Value fields) {
  const Type* type = reader.graph().FindType(fields);
  if (type == nullptr || !IsTvmSchema(type->schema)) return kDefaultAlignment;
  const std::string_view label = type->schema->release;
  return IsOneOf(kEarlyReleases, label.substr(0, label.find('-'))) ? kEarlyAlignment
                                                                   : kDefaultAlignment;
}

// 0.7 keeps it in the buffer, and then up to 0.25 it is in the type of the data pointer.
Value StorageScopeOf(const NodeReader& reader, Value fields, Value data) {
  if (const Value own = reader.Get(fields, "scope"); !own.is_none()) return own;
  return reader.Get(data.is_none() ? fields : reader.Get(data, "type_annotation"), "storage_scope");
}

Value FieldsOf(const NodeReader& reader, Value buffer) {
  return IsKind(reader, buffer, "Buffer") ? buffer : reader.Get(buffer, "ty");
}

// Builds the arguments that describe a buffer.
class Declaration {
 public:
  Declaration(Translator& t, Value buffer, size_t frame)
      : t_(t), buffer_(t, buffer), frame_(frame) {}

  // For a declaration that makes the data pointer, where that is a variable.
  Declaration& OwningData() {
    if (buffer_.data.is_none()) return *this;
    if (t_.IsDefined(buffer_.data)) return WithData(buffer_.data);
    SpellAsMember(buffer_.data, "data");
    ScopeOf(t_).buffers[buffer_.data.bits()] = buffer_.node;
    return *this;
  }
  Declaration& WithData(Value data) {
    data_ = data;
    return *this;
  }
  Declaration& WithoutScope() {
    scope_is_implied_ = true;
    return *this;
  }
  Declaration& AsParameter(const std::vector<bool>& quoted) {
    quoted_ = &quoted;
    return *this;
  }

  SyntaxId Call(std::string_view function, SyntaxId source = kNoSyntax) {
    const Value dtype = t_.Get(buffer_.fields, "dtype");
    const bool has_dtype = quoted_ != nullptr || !SameDataType(DataTypeOf(t_, dtype), kFloat32);
    const bool has_scope = buffer_.scope_name != "global" && !scope_is_implied_;
    const SyntaxId call =
        t_.Call(t_.T(function),
                {source, Shape(), has_dtype ? DataTypeString(t_, dtype) : kNoSyntax,
                 t_.Keyword("data", Data()), t_.Keyword("strides", Strides()),
                 t_.Keyword("elem_offset", Offset()),
                 t_.Keyword("scope", has_scope ? t_.Expr(buffer_.scope) : kNoSyntax),
                 t_.Keyword("align", Unless("data_alignment", UsualAlignment(t_, buffer_.fields))),
                 t_.Keyword("offset_factor", Unless("offset_factor", defines_offset_ ? -1 : 1)),
                 t_.Keyword("buffer_type", t_.IntOf(t_.Get(buffer_.fields, "buffer_type")) == 2
                                               ? t_.String("auto")
                                               : kNoSyntax),
                 t_.Keyword("axis_separators", ListOrNothing("axis_separators", false)),
                 t_.Keyword("layout", Layout()),
                 t_.Keyword("allocated_addr", ListOrNothing("allocated_addr", true))});
    if (names_.size() == 1) t_.Hoist(frame_, t_.Assign(names_[0], instances_[0]));
    if (names_.size() > 1) t_.Hoist(frame_, t_.Assign(t_.Tuple(names_), t_.Tuple(instances_)));
    return t_.From(buffer_.fields, call);
  }

 private:
  [[nodiscard]] bool IsNew(Value value) const { return IsVar(t_, value) && !t_.IsDefined(value); }

  // Gives `var` a statement of its own, before the buffer's.
  void Declare(Value var) {
    names_.push_back(t_.DefineNow(frame_, var));
    instances_.push_back(Declared(t_, var));
  }

  void SpellAsMember(Value var, std::string_view member, int64_t index = -1) {
    t_.DefineAs(frame_, var, [&t = t_, buffer = buffer_.node, member, index] {
      const SyntaxId owner = t.IsDefined(buffer) ? t.Use(buffer) : t.Name(BufferHint(t, buffer));
      const SyntaxId object = IsScalarBuffer(t, buffer) ? t.Attr(owner, kScalarStorage) : owner;
      const SyntaxId field = t.Attr(object, member);
      return index < 0 ? field : t.Index(field, {t.Int(index)});
    });
  }

  bool OccursOnce(Value var) {
    if (counts_.empty()) {
      for (const auto list : {buffer_.shape, buffer_.strides, {&buffer_.offset, 1}}) {
        for (const Value expr : list) {
          for (const Value used : VarsIn(t_, expr).value_or(std::vector<Value>())) {
            ++counts_[used.bits()];
          }
        }
      }
    }
    return counts_[var.bits()] == 1;
  }

  SyntaxId Shape() {
    const SyntaxId shape = t_.Tuple();
    for (size_t i = 0; i < buffer_.shape.size(); ++i) {
      if (IsNew(buffer_.shape[i])) Declare(buffer_.shape[i]);
      const SyntaxId extent = t_.Expr(buffer_.shape[i]);
      t_.Append(shape, quoted_ != nullptr && (*quoted_)[i] ? t_.Quoted(extent) : extent);
    }
    return t_.From(t_.Get(buffer_.fields, "shape"), shape);
  }

  SyntaxId Data() {
    if (data_.is_none() || buffer_.scope_name == "tmem") return kNoSyntax;
    if (IsNew(data_)) Declare(data_);
    return t_.Expr(data_);
  }

  SyntaxId Strides() {
    if (buffer_.strides.empty()) return kNoSyntax;
    const SyntaxId strides = t_.Tuple();
    for (size_t i = 0; i < buffer_.strides.size(); ++i) {
      const Value stride = buffer_.strides[i];
      if (IsNew(stride) && OccursOnce(stride)) {
        SpellAsMember(stride, "strides", static_cast<int64_t>(i));
        t_.Append(strides, t_.From(stride, t_.String(NameOf(t_, stride))));
        continue;
      }
      if (IsNew(stride)) Declare(stride);
      t_.Append(strides, t_.Expr(stride));
    }
    return t_.From(t_.Get(buffer_.fields, "strides"), strides);
  }

  SyntaxId Offset() {
    const Value offset = buffer_.offset;
    if (IsNew(offset)) {
      defines_offset_ = true;
      if (OccursOnce(offset)) {
        SpellAsMember(offset, "elem_offset");
      } else {
        Declare(offset);
      }
      return kNoSyntax;
    }
    const auto index_type = buffer_.shape.empty() ? kInt64 : DataTypeOf(t_, buffer_.shape[0]);
    const bool is_default =
        ConstantOf(t_, offset) == 0 && SameDataType(DataTypeOf(t_, offset), index_type);
    return is_default || offset.is_none() ? kNoSyntax : t_.Expr(offset);
  }

  SyntaxId Unless(std::string_view field, int64_t usual) {
    const Value value = t_.Get(buffer_.fields, field);
    return t_.IntOf(value) == usual ? kNoSyntax : t_.Expr(value);
  }

  SyntaxId ListOrNothing(std::string_view field, bool unwrap_one) {
    const Value list = t_.Get(buffer_.fields, field);
    const std::span<const Value> items = t_.ItemsOf(list);
    if (items.empty()) return kNoSyntax;
    return t_.Expr(unwrap_one && items.size() == 1 ? items[0] : list);
  }

  SyntaxId Layout() {
    if (buffer_.layout.is_none()) {
      const Type* type = t_.graph().FindType(buffer_.fields);
      if (ScopeOf(t_).is_schedulable || type == nullptr || !type->FindField("layout")) {
        return kNoSyntax;
      }
    }
    return IsDefaultLayout(t_, buffer_.layout, buffer_.shape) ? kNoSyntax : t_.Expr(buffer_.layout);
  }

  Translator& t_;
  Buffer buffer_;
  size_t frame_;
  Value data_;
  bool scope_is_implied_ = false;
  bool defines_offset_ = false;
  const std::vector<bool>* quoted_ = nullptr;
  std::vector<SyntaxId> names_;
  std::vector<SyntaxId> instances_;
  std::unordered_map<uint32_t, uint32_t> counts_;
};

SyntaxId DefineBuffer(Translator& t, Value buffer) {
  return t.DefineNow(InnermostFrame(t), buffer, BufferHint(t, buffer));
}

bool AllocBuffer(Translator& t, Value statement) {
  const Value buffer = t.Get(statement, "buffer");
  if (!IsBuffer(t, buffer)) return false;
  t.SetDialect(Dialect::kTir);
  if (IsScalarBuffer(t, buffer) && ConstantOf(t, Buffer(t, buffer).offset) == 0) {
    t.Emit(ScalarDeclaration(t, buffer, Value::None()));
    return true;
  }
  t.Emit(Allocation(t, buffer, t.Get(statement, "annotations")));
  return true;
}

SyntaxId ScalarAlias(Translator& t, const Buffer& buffer, Value data) {
  return t.Call(t.T("decl_scalar"),
                {Annotation(t, t.Get(buffer.fields, "dtype")), t.Keyword("data", t.Expr(data)),
                 t.Keyword("elem_offset", t.Expr(buffer.offset)),
                 t.Keyword("scope", t.From(buffer.scope, t.String(buffer.scope_name)))});
}

bool DeclBuffer(Translator& t, Value statement) {
  if (!IsBuffer(t, t.Get(statement, "buffer"))) return false;
  t.SetDialect(Dialect::kTir);
  const Buffer buffer(t, t.Get(statement, "buffer"));
  const Value data = buffer.data.is_none() ? t.Get(statement, "data") : buffer.data;
  SyntaxId value = View(t, buffer, data);
  if (value == kNoSyntax) {
    value = IsScalarBuffer(t, buffer.node)
                ? ScalarAlias(t, buffer, data)
                : Declaration(t, buffer.node, InnermostFrame(t)).WithData(data).Call("decl_buffer");
  }
  t.Emit(t.Assign(t.Define(buffer.node, BufferHint(t, buffer.node)), value));
  ContinueWithBody(t, statement);
  return true;
}

bool MatchBuffer(Translator& t, Value match) {
  const Value buffer = t.Get(match, "buffer");
  if (!IsBuffer(t, buffer)) return false;
  t.SetDialect(Dialect::kTir);
  const SyntaxId name = DefineBuffer(t, buffer);
  const SyntaxId source = Field(t, match, "source");
  t.Emit(t.Assign(name, t.Later([&t, buffer, source] {
    return Declaration(t, buffer, InnermostFrame(t)).OwningData().Call("match_buffer", source);
  })));
  return true;
}

}  // namespace

Buffer::Buffer(const NodeReader& reader, Value buffer)
    : node(buffer),
      fields(FieldsOf(reader, buffer)),
      data(reader.Get(fields, "data")),
      scope(StorageScopeOf(reader, fields, data)),
      scope_name(reader.StringOf(scope).empty() ? "global" : reader.StringOf(scope)),
      shape(ListOf(reader, fields, "shape")),
      strides(ListOf(reader, fields, "strides")),
      offset(reader.Get(fields, "elem_offset")),
      layout(reader.Get(fields, "layout")) {}

bool IsBuffer(const NodeReader& reader, Value value) {
  return IsKind(reader, value, "Buffer") || IsKind(reader, reader.Get(value, "ty"), "BufferType");
}

std::string_view BufferHint(const NodeReader& reader, Value buffer) {
  const std::string_view name = NameOf(reader, buffer);
  return name.empty() ? "buffer" : name;
}

bool IsScalarBuffer(const NodeReader& reader, Value buffer) {
  const Value fields = FieldsOf(reader, buffer);
  const std::span<const Value> shape = ListOf(reader, fields, "shape");
  return shape.size() == 1 && ConstantOf(reader, shape[0]) == 1 &&
         SameDataType(DataTypeOf(reader, shape[0]), kInt32) &&
         ListOf(reader, fields, "strides").empty() &&
         ListOf(reader, fields, "allocated_addr").empty() &&
         reader.IntOf(reader.Get(fields, "data_alignment")) == kDefaultAlignment &&
         reader.IntOf(reader.Get(fields, "offset_factor")) == 1 &&
         IsDefaultLayout(reader, reader.Get(fields, "layout"), shape);
}

SyntaxId BufferObject(Translator& t, Value buffer) {
  const SyntaxId name = t.Expr(buffer, Dialect::kTir);
  return IsScalarBuffer(t, buffer) ? t.Attr(name, kScalarStorage) : name;
}

SyntaxId FreeBuffer(Translator& t, Value buffer, size_t frame) {
  return Declaration(t, buffer, frame).OwningData().Call("Buffer");
}

SyntaxId BufferParameter(Translator& t, Value buffer, const std::vector<bool>& quoted) {
  const SyntaxId name = DefineBuffer(t, buffer);
  Declaration declaration(t, buffer, InnermostFrame(t));
  return t.Parameter(name, declaration.OwningData().AsParameter(quoted).Call("Buffer"));
}

SyntaxId Allocation(Translator& t, Value buffer, Value annotations) {
  const SyntaxId name = DefineBuffer(t, buffer);
  Declaration declaration(t, buffer, InnermostFrame(t));
  declaration.OwningData();
  const Schema* schema = t.graph().TypeOf(buffer).schema;
  if (t.habits().omits_allocated_data && schema != nullptr && schema->Find("tl.Layout") != nullptr)
    declaration.WithData(Value::None());
  const std::string_view scope = Buffer(t, buffer).scope_name;
  const bool has_shorthand = scope == "shared" || scope == "local";
  const SyntaxId call = has_shorthand
                            ? declaration.WithoutScope().Call("alloc_" + std::string(scope))
                            : declaration.Call("alloc_buffer");
  if (!t.EntriesOf(annotations).empty()) {
    t.Append(call, t.Keyword("annotations", t.Expr(annotations)));
  }
  return t.Assign(name, call);
}

void EmitPreflattenedBuffer(Translator& t, Value flat, Value buffer) {
  t.Then([&t, flat, buffer] {
    Declaration declaration(t, buffer, InnermostFrame(t));
    const SyntaxId call = declaration.OwningData().Call("preflattened_buffer", t.Expr(flat));
    t.Emit(t.From(buffer, t.ExprStmt(call)));
  });
}

void EmitBlockBuffer(Translator& t, Value buffer) {
  t.Then([&t, buffer] {
    if (!IsBuffer(t, buffer)) {
      t.Stmt(buffer);
      return;
    }
    const SyntaxId name = DefineBuffer(t, buffer);
    Declaration declaration(t, buffer, InnermostFrame(t));
    t.Emit(t.From(buffer, t.Assign(name, declaration.OwningData().Call("sblock_alloc_buffer"))));
  });
}

SyntaxId ScalarDeclaration(Translator& t, Value buffer, Value store) {
  const SyntaxId name = DefineBuffer(t, buffer);
  Declaration(t, buffer, InnermostFrame(t)).OwningData();
  const SyntaxId value = store.is_none() ? kNoSyntax : t.From(store, Field(t, store, "value"));
  return t.Assign(name, value, Annotation(t, t.Get(FieldsOf(t, buffer), "dtype")));
}

void AddBufferRules(Rules& rules) {
  AddStmt(rules, {"AllocBuffer"}, AllocBuffer);
  AddStmt(rules, {"DeclBuffer"}, DeclBuffer);
  AddStmt(rules, {"MatchBufferRegion"}, MatchBuffer);
}

}  // namespace irlens::tir
