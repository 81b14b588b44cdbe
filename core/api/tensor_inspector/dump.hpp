// Saves a buffer or a cv::Mat as .npy, for Tensor Inspector. One file, C++11, no dependencies: copy it anywhere.
//
//     tensor_inspector::dump("input.npy", floats, {1, 3, 224, 224});
//     tensor_inspector::dump("blob.npy", mat);
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace tensor_inspector {

/// Saves elements whose type has no C++ name. `type` is NumPy's code, such as "f2" for float16, and the data is in C
/// order. The write is atomic, so an open window never sees half a file. Throws std::runtime_error.
inline void dumpBytes(const std::string& path, const void* data, const std::string& type,
                      const std::vector<std::size_t>& shape) {
    const std::uint16_t probe = 1;
    const bool littleEndian = *reinterpret_cast<const unsigned char*>(&probe) == 1;
    std::string header =
        std::string("{'descr': '") + (littleEndian ? '<' : '>') + type + "', 'fortran_order': False, 'shape': (";
    std::size_t size = std::stoul(type.substr(1));
    for (const std::size_t length : shape) {
        header += std::to_string(length) + ",";
        size *= length;
    }
    header += ")}";
    header.append(63 - (10 + header.size()) % 64, ' ').push_back('\n');

    const std::string partial = path + ".part";
    std::ofstream file(partial, std::ios::binary);
    file << "\x93NUMPY\x01" << '\0' << static_cast<char>(header.size() % 256) << static_cast<char>(header.size() / 256)
         << header;
    file.write(static_cast<const char*>(data), static_cast<std::streamsize>(size));
    file.close();
#ifdef _WIN32
    if (file)
        std::remove(path.c_str()); // On Windows, rename does not replace an existing file.
#endif
    if (!file || std::rename(partial.c_str(), path.c_str()) != 0) {
        std::remove(partial.c_str());
        throw std::runtime_error(path + ": cannot be written");
    }
}

template <class Element>
void dump(const std::string& path, const Element* data, const std::vector<std::size_t>& shape) {
    static_assert(std::is_arithmetic<Element>::value, "Use dumpBytes for other types.");
    char kind = std::is_signed<Element>::value ? 'i' : 'u';
    if (std::is_floating_point<Element>::value)
        kind = 'f';
    if (std::is_same<Element, bool>::value)
        kind = 'b';
    dumpBytes(path, data, kind + std::to_string(sizeof(Element)), shape);
}

/// Saves a cv::Mat of any rank, with the shape that Python's cv2 would give it. This is a template so that OpenCV's
/// headers are not needed here.
template <class Mat>
void dump(const std::string& path, const Mat& mat) {
    const std::vector<std::string> typeOfDepth{"u1", "i1", "u2", "i2", "i4", "f4", "f8", "f2"};
    const Mat packed = mat.isContinuous() ? mat : mat.clone();
    std::vector<std::size_t> shape(packed.dims > 0 ? packed.dims : 1);
    for (int axis = 0; axis < packed.dims; ++axis)
        shape[axis] = packed.size[axis];
    if (packed.channels() > 1)
        shape.push_back(packed.channels());
    dumpBytes(path, packed.data, typeOfDepth.at(packed.depth()), shape);
}

} // namespace tensor_inspector
