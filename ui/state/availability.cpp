#include "ui/state/availability.hpp"

#include "core/report/kind_words.hpp"

namespace ti::ui {
namespace {

bool tensorHas(Needs needs, const Document& document) {
    const Inspection& inspection = *document.inspection();
    switch (needs) {
    case Needs::Sequence: return isSequence(inspection);
    case Needs::Volume: return inspection.meaning.is(Kind::Volume);
    case Needs::Bands: return inspection.view.channels() > kMostColourChannels;
    case Needs::Summary: return hasSummaryTable(inspection);
    case Needs::Targets:
        return inspection.annotations->hasOverlay() || document.view().labels ||
               document.view().predictionsFor(&inspection) != nullptr;
    case Needs::Exif: return inspection.tensor.imageFile && inspection.tensor.imageFile->exifOrientation > 1;
    case Needs::PaddingMask: return document.content().check && !document.content().check->masks.empty();
    default: return !inspection.annotations->boxes.empty();
    }
}

bool traceHas(Needs needs, const OpenTraces& traces) {
    const Trace* trace = traces.trace();
    const bool isAlone = traces.reference() == nullptr;
    const bool isReady = trace != nullptr && (isAlone || traces.compared());
    if (!isReady)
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

bool isAvailable(Needs needs, const Workspace& workspace) {
    const Navigation& navigation = workspace.navigation;
    const PageId page = navigation.page();
    const ModelPtr& model = workspace.model.get();
    const bool showsTensors = page == PageId::Tensor || page == PageId::Compare;
    const Document* document = showsTensors ? navigation.documentOn(page) : nullptr;
    const bool showsImage = document != nullptr && document->hasImage();
    const bool showsTrace = page == PageId::Trace && traceHas(Needs::Trace, workspace.traces);
    const bool hasTrace = workspace.traces.current() != nullptr;
    const ComparedModels& models = workspace.modelPair.result();
    const bool showsModels = page == PageId::Layers && models.comparison;
    const bool showsAudit = page == PageId::Audit && workspace.audit.isComplete();
    switch (needs) {
    case Needs::Nothing: return true;
    case Needs::OpenFile: return navigation.current() != nullptr || model || hasTrace || workspace.modelPair.isOpen();
    case Needs::Document: return document != nullptr;
    case Needs::DocumentOrTrace: return document != nullptr || showsTrace;
    case Needs::WebPage: return document != nullptr || showsTrace || showsModels || showsAudit;
    case Needs::Report: return isAvailable(Needs::WebPage, workspace) || (page == PageId::Model && model);
    case Needs::Dump: return document != nullptr && document->content().source->isDump();
    case Needs::Findings:
        return showsAudit || isAvailable(Needs::TensorPage, workspace) || isAvailable(Needs::StepsOfOne, workspace);
    case Needs::Verdict: return page != PageId::Welcome;
    case Needs::Evidence: return page != PageId::Welcome && page != PageId::Layers && page != PageId::Audit;
    case Needs::Language:
        return page != PageId::Welcome && page != PageId::Trace && page != PageId::Layers && page != PageId::Audit;
    case Needs::Image: return showsImage;
    case Needs::Canvas: return showsImage || isAvailable(Needs::Steps, workspace);
    case Needs::TensorPage: return page == PageId::Tensor && document != nullptr;
    case Needs::TensorImage: return page == PageId::Tensor && showsImage;
    case Needs::Sequence:
    case Needs::Volume:
    case Needs::Bands:
    case Needs::Summary:
    case Needs::Targets:
    case Needs::Boxes:
    case Needs::Exif:
    case Needs::PaddingMask: return page == PageId::Tensor && showsImage && tensorHas(needs, *document);
    case Needs::ComparePage: return page == PageId::Compare;
    case Needs::Pair:
        return page == PageId::Compare || page == PageId::Layers ||
               (page == PageId::Trace && workspace.traces.reference() != nullptr);
    case Needs::LayersPage: return page == PageId::Layers;
    case Needs::Layers: return showsModels && !models.comparison->layers.empty();
    case Needs::TwoModels: return page == PageId::Layers && models.sources.empty();
    case Needs::HiddenLayers: return workspace.modelPair.isOpen() && page != PageId::Layers;
    case Needs::AuditPage: return page == PageId::Audit;
    case Needs::Audit: return showsAudit;
    case Needs::Trace:
    case Needs::Steps:
    case Needs::StepsOfOne:
    case Needs::Passes:
    case Needs::Script: return showsTrace && traceHas(needs, workspace.traces);
    case Needs::Model: return model != nullptr;
    case Needs::Checkpoint: return model && model->checkpoint;
    case Needs::Contract: return workspace.contract.get() != nullptr;
    case Needs::HiddenTrace: return hasTrace && page != PageId::Trace;
    case Needs::HiddenModel: return model && page != PageId::Model;
    case Needs::HiddenAudit: return !navigation.auditedPath().isEmpty() && page != PageId::Audit;
    }
    return false;
}

} // namespace ti::ui
