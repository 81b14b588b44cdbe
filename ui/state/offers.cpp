#include "core/report/kind_words.hpp"
#include "ui/state/workspace.hpp"

// Which commands can act on what is in front.
namespace ti::ui {
namespace {

bool sampleOffers(Needs needs, const Document& document) {
    const Inspection& inspection = *document.inspection();
    switch (needs) {
    case Needs::Sequence: return isSequence(inspection);
    case Needs::Volume: return inspection.meaning.is(Kind::Volume);
    case Needs::Bands: return inspection.view.channels() > kMostColourChannels;
    case Needs::Summary: return hasSummaryTable(inspection);
    case Needs::Targets: return inspection.annotations->hasOverlay() || document.view().labels;
    default: return !inspection.annotations->boxes.empty();
    }
}

bool traceOffers(Needs needs, const OpenTraces& traces) {
    const Trace* trace = traces.trace();
    const bool isAlone = traces.reference() == nullptr;
    if (trace == nullptr || !(isAlone || traces.compared()))
        return false;
    switch (needs) {
    case Needs::Steps: return !trace->steps.empty();
    case Needs::StepsOfOne: return isAlone && !trace->steps.empty();
    case Needs::Passes: return isAlone && trace->passes > 1;
    case Needs::Script: return trace->recording.launch.has_value();
    default: return true;
    }
}

} // namespace

bool Workspace::offers(Needs needs) const {
    const bool read =
        m_current != nullptr && m_current->inspection() != nullptr && m_page != Page::Model && m_page != Page::Trace;
    const bool imaged = read && m_current->hasImage();
    const bool traced = m_page == Page::Trace && traceOffers(Needs::Trace, m_traces);
    switch (needs) {
    case Needs::Nothing: return true;
    case Needs::OpenFile: return m_current != nullptr || model() || m_traces.current() != nullptr;
    case Needs::Document: return read;
    case Needs::DocumentOrTrace: return read || traced;
    case Needs::Report: return read || traced || (m_page == Page::Model && model());
    case Needs::Dump: return read && m_current->content().source->isDump();
    case Needs::Verdict: return m_page != Page::Welcome;
    case Needs::Image: return imaged && (m_page == Page::Tensor || m_page == Page::Compare);
    case Needs::Language: return m_page != Page::Welcome && m_page != Page::Trace;
    case Needs::Canvas: return offers(Needs::Image) || offers(Needs::Steps);
    case Needs::TensorPage: return read && m_page == Page::Tensor;
    case Needs::TensorImage: return imaged && m_page == Page::Tensor;
    case Needs::Sequence:
    case Needs::Volume:
    case Needs::Bands:
    case Needs::Summary:
    case Needs::Targets:
    case Needs::Boxes: return imaged && m_page == Page::Tensor && sampleOffers(needs, *m_current);
    case Needs::ComparePage: return m_page == Page::Compare;
    case Needs::Pair: return m_page == Page::Compare || (m_page == Page::Trace && m_traces.reference() != nullptr);
    case Needs::Trace:
    case Needs::Steps:
    case Needs::StepsOfOne:
    case Needs::Passes:
    case Needs::Script: return traced && traceOffers(needs, m_traces);
    case Needs::TraceBehind: return m_traces.current() != nullptr && m_page != Page::Trace;
    case Needs::Model: return model() != nullptr;
    case Needs::Checkpoint: return model() && model()->checkpoint;
    case Needs::Contract: return m_contract != nullptr;
    case Needs::AuditBehind: return !m_auditedFolder.isEmpty() && m_page != Page::Audit;
    }
    return false;
}

} // namespace ti::ui
