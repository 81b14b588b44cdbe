#pragma once

#include "core/base/control.hpp"
#include "core/dataset/copies/alignment.hpp"

namespace ti {

/// The lowest spatial frequencies of an image, as a vector of fixed length. They change little with a slight crop, and
/// a flip only changes their signs.
struct Spectrum {
    static constexpr int kSide = 8;
    static constexpr int kSize = kSide * kSide;

    /// In four parts: those that no flip changes, that a left-right flip negates, that a top-bottom flip negates, and
    /// that both do.
    std::array<std::int8_t, kSize> values{};

    [[nodiscard]] static Spectrum of(const GreySquare<Miniature::kCoarseSide>& coarse);
};

/// An earlier image that another may be a copy of.
struct Candidate {
    std::int32_t number = -1;
    std::int16_t likeness = 0;
    Flip flip;
};

/// For one image, the most alike in an earlier part, and the most alike before it in its own part. The best comes
/// first.
struct Candidates {
    static constexpr std::size_t kKept = 2;

    std::array<Candidate, kKept> inEarlierParts;
    std::array<Candidate, kKept> inOwnPart;
};

/// Sorts the images by many random hashes of their spectra, and compares each only with its neighbours in those orders.
/// `partOf` must not fall from one image to the next.
[[nodiscard]] std::vector<Candidates> findCandidates(const std::vector<Spectrum>& spectra,
                                                     const std::vector<std::uint8_t>& partOf, const Control& control);

} // namespace ti
