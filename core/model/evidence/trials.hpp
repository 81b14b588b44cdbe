#pragma once

#include "core/model/evidence/answer_strength.hpp"
#include "core/model/evidence/scale_sensitivity.hpp"

namespace ti {

/// The measurements that need a model to be run many times. Those of a model file are kept in the user's cache folder,
/// under a hash of its content and of the photos.
class Trials {
public:
    /// `photos` are RGB from 0 to 255, and are fed in `order`.
    Trials(Runner& runner, std::vector<ImageView> photos, ChannelOrder order);

    [[nodiscard]] std::optional<ScaleSensitivity> sensitivity(const Control& control) const;
    [[nodiscard]] std::optional<AnswerStrength> answers(const Control& control) const;

private:
    template <class Measurement>
    [[nodiscard]] std::optional<Measurement> measured(std::string_view name, const Control& control) const;

    Runner& m_runner;
    std::vector<ImageView> m_photos;
    ChannelOrder m_order;
    std::string m_key; ///< Empty if the model has no files.
};

} // namespace ti
