#include "session.h"

#include <emscripten/bind.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace irlens::bindings {

Session& TheSession() {
  static Session session;
  return session;
}

PaddedText TakeInput() {
  std::optional<PaddedText> input = std::exchange(TheSession().input, std::nullopt);
  return input ? *std::move(input) : PaddedText(0);
}

void SetOutput(std::string bytes) { TheSession().output = std::move(bytes); }

CompareOptions OptionsFrom(uint32_t flags, uint32_t ignore_attrs) {
  const Graph& graph = TheSession().graph;
  CompareOptions options{
      (flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0, (flags & 8) != 0, {}};
  if ((flags & 16) != 0) options.ignore_attrs.emplace_back(kPrivateNames);
  for (const Value name : graph.SlotsOf(Value::FromBits(ignore_attrs))) {
    options.ignore_attrs.emplace_back(graph.BytesOf(name));
  }
  return options;
}

void EmitPath(Emitter& out, Value root, const Path& path) {
  out.Open('{').Key("steps").Open('[');
  for (const Step& step : path) out.Int(static_cast<int>(step.kind)).Int(step.position);
  out.Close(']');
  if (!path.empty() && path.back().kind == StepKind::kMapItemMissing) {
    if (const auto route = FindRoute(TheSession().graph, root, path.back().missing_key)) {
      out.Key("keyRoute").Open('[');
      for (const uint32_t slot : *route) out.Int(slot);
      out.Close(']');
    }
  }
  out.Close('}');
}

void RecordFailure(const Error& error) {
  TheSession().input.reset();
  TheSession().error = error;
  TheSession().failed = Failure::kError;
}

void RecordOutOfMemory() {
  TheSession().input.reset();
  TheSession().failed = Failure::kOutOfMemory;
}

void RecordInternalFault(const std::exception& fault) {
  try {
    RecordFailure(Error(errc::kInternal, fault.what()));
  } catch (const std::bad_alloc&) {
    RecordOutOfMemory();
  }
}

void RequireRoomToReturn(const std::string& result) {
  // Volatile, or the compiler would drop the pair of calls.
  void* volatile room = std::malloc(sizeof(size_t) + result.size());
  if (room == nullptr) throw std::bad_alloc();
  std::free(room);
}

namespace {

uint32_t AddressOf(const void* pointer) {
  return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer));
}

uint32_t FailedAddress() { return AddressOf(&TheSession().failed); }

std::string TakeError() {
  const Error error = TheSession().error.value_or(Error(errc::kInternal, "no error"));
  Emitter out;
  out.Open('{').Key("code").String(error.code).Key("message").String(error.what());
  if (error.position) {
    out.Key("line").Int(error.position->line).Key("column").Int(error.position->column);
  }
  if (error.node_index) out.Key("nodeIndex").Int(*error.node_index);
  return out.Close('}').Take();
}

uint32_t AllocateInput(uint32_t size) {
  TheSession().input.reset();
  return AddressOf(TheSession().input.emplace(size).data());
}

uint32_t OutputAddress() { return AddressOf(TheSession().output.data()); }
uint32_t OutputSize() { return TheSession().output.size(); }
void ReleaseOutput() { std::string().swap(TheSession().output); }

uint32_t StorageAddress() { return AddressOf(&TheSession().graph.storage()); }
void Reserve(uint32_t words) { TheSession().graph.Reserve(words); }

// Gives the graph's unused capacity back, so that one huge call does not starve later ones.
void Shrink() {
  Session& session = TheSession();
  session.input.reset();
  Graph::Storage& storage = session.graph.storage();
  const uint32_t capacity = std::max(storage.size, uint32_t{1});
  if (void* smaller = std::realloc(storage.words, capacity * sizeof(Value))) {
    storage.words = static_cast<Value*>(smaller);
    storage.capacity = capacity;
  }
}

void Relocate(uint32_t start, uint32_t origin) { TheSession().graph.Relocate(start, origin); }

}  // namespace

EMSCRIPTEN_BINDINGS(session) {
  emscripten::function("failedAddress", &FailedAddress);
  emscripten::function("takeError", kGuarded<TakeError>);
  emscripten::function("allocateInput", kGuarded<AllocateInput>);
  emscripten::function("outputAddress", &OutputAddress);
  emscripten::function("outputSize", &OutputSize);
  emscripten::function("releaseOutput", &ReleaseOutput);
  emscripten::function("storageAddress", &StorageAddress);
  emscripten::function("reserve", kGuarded<Reserve>);
  emscripten::function("shrink", &Shrink);
  emscripten::function("relocate", &Relocate);
}

}  // namespace irlens::bindings
