#pragma once

#include <cstdint>
#include <exception>
#include <new>
#include <optional>
#include <string>
#include <type_traits>

#include "api/workspace.h"
#include "graph/error.h"
#include "graph/graph.h"
#include "graph/path.h"
#include "json/emitter.h"
#include "json/padded_text.h"
#include "structural/options.h"

// Values cross the boundary as their bits, bytes through the input and output buffers, and
// results with structure as JSON text.

namespace irlens::bindings {

// JavaScript words kOutOfMemory itself, since there may be no room to. For kError it calls
// takeError. NOLINTNEXTLINE(performance-enum-size): it is read as a word.
enum class Failure : uint32_t { kNone, kError, kOutOfMemory };

// The state of one Wasm instance.
struct Session : Workspace {
  // Filled by JavaScript for the next call, which takes it.
  std::optional<PaddedText> input;
  std::string output;
  // JavaScript reads this word after each call, and clears it.
  Failure failed = Failure::kNone;
  std::optional<Error> error;
};

Session& TheSession();

// Null for a negative id.
inline const Schema* SchemaOrNull(int32_t id) {
  return id < 0 ? nullptr : &TheSession().types.schema(static_cast<uint32_t>(id));
}

PaddedText TakeInput();

// Leaves `bytes` for outputAddress and outputSize.
void SetOutput(std::string bytes);

// `flags` has a bit for each switch, in the order of CompareOptions. `ignore_attrs` is None or an
// array of strings.
CompareOptions OptionsFrom(uint32_t flags, uint32_t ignore_attrs);

// {"steps": [kind, position, ...], "keyRoute": ...}. The route is there for a missing key that
// lies under `root`.
void EmitPath(Emitter& out, Value root, const Path& path);

void RecordFailure(const Error& error);
void RecordOutOfMemory();
void RecordInternalFault(const std::exception& fault);

// embind copies a string that is returned, and would write it to address 0 if malloc failed.
void RequireRoomToReturn(const std::string& result);

// A C++ exception must not reach JavaScript, where it would lose its message and leak.
template <auto kFunction>
struct Guard;

template <typename Result, typename... Arguments, Result (*kFunction)(Arguments...)>
struct Guard<kFunction> {
  static Result Call(Arguments... arguments) {
    try {
      if constexpr (std::is_same_v<Result, std::string>) {
        std::string result = kFunction(arguments...);
        RequireRoomToReturn(result);
        return result;
      } else {
        return kFunction(arguments...);
      }
    } catch (const Error& error) {
      RecordFailure(error);
    } catch (const std::bad_alloc&) {
      RecordOutOfMemory();
    } catch (const std::length_error&) {
      RecordOutOfMemory();
    } catch (const std::exception& error) {
      RecordInternalFault(error);
    }
    return Result();
  }
};

template <auto kFunction>
inline constexpr auto kGuarded = &Guard<kFunction>::Call;

}  // namespace irlens::bindings
