#include "core/compare/chain/aligner.hpp"

#include "core/ops/axes/reorder.hpp"

namespace ti {

Aligner::Aligner(const Chain& chain, Index channelsOfA) : m_alignment(chain.alignment(channelsOfA)) {
    Pipeline& ofA = m_alignment.ofA.add(m_alignment.framing);
    if (const auto rescale = ofA.takeLast<op::Rescale>())
        m_lines = rescale->lines;
    if (const auto reorder = ofA.takeLast<op::Reorder>(); reorder && reorder->axis == 0)
        m_channels = reorder->order;
    else if (reorder)
        ofA.add(*reorder);
}

std::optional<Aligned> Aligner::operator()(const ImageView& itemOfA, const ImageView& itemOfB) const {
    if (!m_alignment.possible)
        return std::nullopt;
    Aligned pair = Aligned::asTheyAre(m_alignment.ofA.applyToItem(itemOfA), m_alignment.ofB.applyToItem(itemOfB));
    if (m_channels)
        pair.channels = *m_channels;
    if (m_lines)
        pair.affine = *m_lines;
    pair.regionOfB = m_alignment.regionOfB.value_or(pair.regionOfB);
    const bool fits = pair.a.bounds() == pair.b.bounds() && std::ssize(pair.channels) == pair.b.channels() &&
                      std::ranges::max(pair.channels) < pair.a.channels();
    return fits ? std::optional(std::move(pair)) : std::nullopt;
}

std::pair<ImageView, ImageView> undone(const Chain& chain, const ImageView& itemOfA, const ImageView& itemOfB) {
    Alignment alignment = chain.alignment(itemOfA.channels());
    const Pipeline& forward = alignment.ofA.add(alignment.framing);
    const Pipeline inverse = forward.inverse();
    const ImageView b = inverse.applyToItem(alignment.ofB.applyToItem(itemOfB));
    // An operation that cannot be undone in B is applied to A instead.
    const bool keepsA = forward.isInvertible() || !alignment.possible;
    return {keepsA ? itemOfA : inverse.applyToItem(forward.applyToItem(itemOfA)), b};
}

} // namespace ti
