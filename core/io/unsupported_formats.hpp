#pragma once

#include "core/tensor/bytes.hpp"

/// Recognizes formats that are not supported. Naming the format helps the user more than calling the file damaged or
/// guessing that it is a raw dump.
namespace ti {

/// Rejects content that cannot be read as a tensor with any options, such as a web page, a Git LFS pointer or AVIF.
void rejectNonTensorFormats(const Bytes& bytes);
/// Rejects formats such as DICOM and joblib. Their samples may be stored uncompressed after a header, so call this only
/// for a file that the user has not described as a raw dump.
void rejectUnreadFormats(const Bytes& bytes);

} // namespace ti
