#pragma once

#include "core/io/live_arrays.hpp"
#include "core/tensor/encode.hpp"

#include <array>
#include <random>

namespace ti::test {

/// Arrays of any shape, dtype, name and content. Each has a heap block of just its size, so ASan sees any read past it.
class RandomInput {
public:
    explicit RandomInput(unsigned seed) : m_random(seed) {}

    [[nodiscard]] Index below(Index end) { return static_cast<Index>(m_random() % end); }

    template <class Choices>
    [[nodiscard]] auto oneOf(const Choices& choices) {
        return choices[below(std::ssize(choices))];
    }

    /// Each is often shaped much like the one before it, as targets are like their images.
    [[nodiscard]] LiveArrays sample() {
        constexpr auto kNames = std::to_array({"",
                                               "x",
                                               "images",
                                               "pixel_values",
                                               "video",
                                               "volume",
                                               "mask",
                                               "masks",
                                               "attention_mask",
                                               "labels",
                                               "y",
                                               "boxes",
                                               "bboxes_xywh",
                                               "keypoints",
                                               "logits",
                                               "probs",
                                               "depth",
                                               "input_ids",
                                               "image_grid_thw",
                                               "image_sizes",
                                               "batch_idx",
                                               "cls",
                                               "0",
                                               "1",
                                               "0.0",
                                               "0.1",
                                               "1.0.boxes",
                                               "1.1.boxes",
                                               "1.0.labels",
                                               "conv.weight"});
        LiveArrays live{.metadata = "{}"};
        for (Index count = 1 + below(2) * below(4); count > 0; --count) {
            const Shape shape = live.arrays.empty() || below(3) == 0 ? anyShape() : changed(live.arrays.back().shape);
            const std::string name = oneOf(kNames);
            if (std::ranges::count(live.arrays, name, &LiveArray::name) == 0)
                live.arrays.push_back(array(name, shape, oneOf(allDTypes()).dtype));
        }
        return live;
    }

    /// The same names, with another shape or dtype here and there.
    [[nodiscard]] LiveArrays sampleLike(const LiveArrays& other) {
        LiveArrays live{.metadata = "{}"};
        for (const LiveArray& one : other.arrays)
            live.arrays.push_back(array(one.name, below(2) == 0 ? one.shape : changed(one.shape),
                                        below(2) == 0 ? one.encoding.dtype : oneOf(allDTypes()).dtype));
        return live;
    }

    [[nodiscard]] Shape anyShape() {
        const std::array<Shape, 12> usual{{{3, 20, 24},
                                           {24, 20, 3},
                                           {2, 3, 17, 32},
                                           {5, 16, 16, 3},
                                           {1, 3, 48, 50},
                                           {2, 3, 4, 16, 16},
                                           {32, 40},
                                           {6, 4},
                                           {2, 17, 3},
                                           {4, 10},
                                           {16, 588},
                                           {40'000}}};
        if (below(2) == 0)
            return oneOf(usual);
        Shape shape(below(7));
        std::ranges::generate(shape, [this] { return anySize(); });
        return small(shape);
    }

    [[nodiscard]] LiveArray array(const std::string& name, const Shape& shape, DType dtype) {
        // Most of the code is for these two.
        dtype = below(2) == 0 ? dtype : oneOf(std::array{DType::Float32, DType::UInt8});
        std::vector<std::uint8_t>& bytes = m_memory.emplace_back(byteCount(dtype, shape));
        writeElements(dtype, values(elementCount(shape)), bytes.data());
        const Tensor tensor =
            Tensor::packed({nullptr, reinterpret_cast<std::byte*>(bytes.data()), std::ssize(bytes)}, {dtype}, shape);
        LiveArray live{name, {dtype}, shape, tensor.strides, tensor.first()};
        if (tensor.size() > 0 && tensor.rank() > 0 && below(4) == 0) { // Flipped along one axis.
            const Index axis = below(tensor.rank());
            live.first += (shape[axis] - 1) * live.strides[axis];
            live.strides[axis] *= -1;
        }
        return live;
    }

private:
    static Shape small(Shape shape) {
        constexpr Index kMostElements = 60'000;
        while (elementCount(shape) > kMostElements)
            *std::ranges::max_element(shape) /= 2;
        return shape;
    }

    Index anySize() { return oneOf(std::to_array<Index>({0, 1, 1, 2, 3, 3, 4, 4, 5, 8, 16, 17, 33, 70, 300})); }

    Shape changed(Shape shape) {
        const Index how = below(4);
        if (shape.empty() || how == 0)
            shape.insert(shape.begin() + below(std::ssize(shape) + 1), anySize());
        else if (how == 1)
            shape.erase(shape.begin() + below(std::ssize(shape)));
        else if (how == 2)
            shape.back() = anySize();
        else
            std::ranges::shuffle(shape, m_random);
        return small(shape);
    }

    /// Noise, waves, a few ids or a constant, on some scale, and at times with an extreme among them.
    std::vector<double> values(Index count) {
        const Index pattern = below(4);
        const double gain = oneOf(std::array{1.0, 1.0, 1 / 255.0, 1 / 255.0, 1 / 58.0, 1 / 65025.0, 1e30});
        const double mean = oneOf(std::array{0.0, 0.0, 120.0});
        std::vector<double> result;
        for (Index at = 0; at < count; ++at) {
            const std::array<Index, 4> levels{below(256), std::abs(at / 3 % 500 - 250), at / 37 % 3,
                                              7 * below(2) * (count % 2)};
            result.push_back((static_cast<double>(levels[pattern]) - mean) * gain);
        }
        using Limits = std::numeric_limits<double>;
        if (count > 0 && below(4) == 0)
            result[below(count)] = oneOf(std::array{Limits::quiet_NaN(), Limits::infinity(), Limits::lowest(), 9e18});
        return result;
    }

    std::mt19937 m_random;
    std::vector<std::vector<std::uint8_t>> m_memory;
};

} // namespace ti::test
