// Prints the features of the overflow model for each entry of a container of 8-bit HWC images, for
// train_overflow_model.py. An image with too few cuts to reach the model is left out.
//     build/bin/overflow_features IMAGES.npz

#include "core/diagnose/detectors/overflow/level_jumps.hpp"
#include "core/io/source.hpp"

#include <fmt/format.h>

int main(int count, char** arguments) { // NOLINT(bugprone-exception-escape): a tool may end on an exception.
    using namespace ti;
    if (count != 2)
        return 2;
    const Source source = Source::open(arguments[1]);
    for (const Entry& entry : source.entries()) {
        const ImageView image = viewOf(source.load(entry), Layout::HWC);
        if (!hasManyCuts(image, {}, kThoroughSampling))
            continue;
        const std::vector<LevelJumps> channels = countJumps(image, {});
        fmt::print("{} {}\n", entry.name,
                   fmt::join(std::ranges::max_element(channels, {}, &LevelJumps::cuts)->features(), " "));
    }
}
