#include "core/stats/masked.hpp"

namespace ti {
namespace {

Index maskedInChannel(const ImageView& item, Index channel, const Tensor& tensor) {
    std::vector<double> row(item.width());
    Index masked = 0;
    for (Index y = 0; y < item.height(); ++y) {
        item.readRow(channel, y, 0, row);
        masked += std::ranges::count_if(row, [&](double value) { return tensor.isMasked(value); });
    }
    return masked;
}

} // namespace

void leaveOutMasked(Statistics& statistics, const ImageView& view, const Tensor& tensor, const Control& control) {
    for (Index item = 0; item < view.items() && statistics.all.nan > 0; ++item) {
        control.throwIfCancelled();
        for (Index channel = 0; channel < view.channels(); ++channel) {
            const Index masked = maskedInChannel(view.item(item), channel, tensor);
            statistics.all.nan -= masked;
            statistics.channels[channel].nan -= masked;
            if (item < statistics.itemsKept())
                statistics.byItem[item * statistics.perItem + std::min(channel, statistics.perItem - 1)].nan -= masked;
        }
    }
}

} // namespace ti
