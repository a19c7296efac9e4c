#pragma once

namespace irlens {

// Ways in which the printers of TVM and TileLang differ from irlens's. They are for a text that is
// to be compared with theirs, and most make it say less.
struct Habits {
  // `A[i:i + 4]` for a vector load, and not `A[T.Ramp(i, 1, 4)]`.
  bool slices_loads = false;
  // TileLang's layouts are left to the metadata.
  bool hides_layouts = false;
  // In TileLang's fork, an allocation does not say that its pointer is an earlier one's.
  bool omits_allocated_data = false;
  // "llvm.exp" for the number that LLVM gives it.
  bool names_intrinsics = false;
  // `T.int64(is_size_var=True)`
  bool marks_size_vars = false;
};

}  // namespace irlens
