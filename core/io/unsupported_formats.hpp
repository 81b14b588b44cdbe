#pragma once

#include "core/tensor/bytes.hpp"

/// Files that are not read, but can be named. That helps more than calling them damaged or guessing at a dump.
namespace ti {

/// Rejects content in which no option could find a tensor: a web page, a Git LFS pointer, AVIF and the like.
void rejectNonTensorFormats(const Bytes& bytes);
/// Rejects formats such as DICOM and joblib. Their samples may lie plainly behind a header, so this is for files that
/// the user has not described as dumps.
void rejectUnreadFormats(const Bytes& bytes);

} // namespace ti
