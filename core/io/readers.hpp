#pragma once

#include "core/io/entry.hpp"

/// Each format has two functions. `looksLike...` recognizes the format from the bytes, and `list...` lists the entries.
/// An error from `list...` means that the file is of this format, but is damaged.
namespace ti {

class ZipArchive;

/// Lists a zip archive: an .npz, or a file from torch.save or torch.export.save.
[[nodiscard]] Entries listZip(const Bytes& bytes, const FormatHints& hints);
[[nodiscard]] bool isTorchArchive(const ZipArchive& archive);
[[nodiscard]] Entries listTorchArchive(const std::shared_ptr<const ZipArchive>& archive, const FormatHints& hints);
/// The weights of a frozen TorchScript program have no names, so they are numbered under this prefix in the order in
/// which they are used.
constexpr std::string_view kFrozenConstants = "constants";

/// The weights in a .pt2 file, which torch.export.save writes. Empty for any other archive.
[[nodiscard]] Entries listTorchExport(const std::shared_ptr<const ZipArchive>& archive, const FormatHints& hints);

[[nodiscard]] bool looksLikeLegacyTorch(const Bytes& bytes);
[[nodiscard]] Entries listLegacyTorch(const Bytes& bytes, const FormatHints& hints);

/// Recognizes the output of pickle.dump. joblib files start in the same way, but are not supported.
[[nodiscard]] bool looksLikePickle(const Bytes& bytes);
[[nodiscard]] bool looksLikeJoblib(const Bytes& bytes);
[[nodiscard]] Entries listPickle(const Bytes& bytes, const FormatHints& hints);

[[nodiscard]] bool looksLikeSafetensors(const Bytes& bytes);
[[nodiscard]] Entries listSafetensors(const Bytes& bytes, const FormatHints& hints);

[[nodiscard]] bool looksLikeOnnx(const Bytes& bytes);
[[nodiscard]] Entries listOnnx(const Bytes& bytes, const FormatHints& hints);

[[nodiscard]] bool looksLikePng(const Bytes& bytes);
[[nodiscard]] Entries listPng(const Bytes& bytes, const FormatHints& hints);

[[nodiscard]] bool looksLikeJpeg(const Bytes& bytes);
[[nodiscard]] Entries listJpeg(const Bytes& bytes, const FormatHints& hints);

[[nodiscard]] bool looksLikeTiff(const Bytes& bytes);
[[nodiscard]] Entries listTiff(const Bytes& bytes, const FormatHints& hints);

[[nodiscard]] bool looksLikeWebp(const Bytes& bytes);
[[nodiscard]] Entries listWebp(const Bytes& bytes, const FormatHints& hints);

[[nodiscard]] bool looksLikeGif(const Bytes& bytes);
[[nodiscard]] Entries listGif(const Bytes& bytes, const FormatHints& hints);

[[nodiscard]] bool looksLikeBmp(const Bytes& bytes);
[[nodiscard]] Entries listBmp(const Bytes& bytes, const FormatHints& hints);

[[nodiscard]] bool looksLikePnm(const Bytes& bytes);
[[nodiscard]] Entries listPnm(const Bytes& bytes, const FormatHints& hints);

[[nodiscard]] bool looksLikeExr(const Bytes& bytes);
[[nodiscard]] Entries listExr(const Bytes& bytes, const FormatHints& hints);

} // namespace ti
