#include "core/diagnose/restoration.hpp"

#include <cmath>

namespace ti {

bool Restoration::sameAs(const Restoration& other) const {
    const bool sameValues = values && other.values ? values->stored == other.values->stored : !values && !other.values;
    return sameValues && repair == other.repair && unwrapping == other.unwrapping;
}

double Restoration::level(Index c, double value) const {
    const double plain = values ? values->stored.level(c, value) : value;
    return unwrapping && c < 3 ? unwrapping->map(c, std::nearbyint(plain)) : plain;
}

} // namespace ti
