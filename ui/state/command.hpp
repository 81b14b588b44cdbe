#pragma once

#include <cstdint>

namespace ti::ui {

/// The commands of the File, Edit, View, Go, Tools and Help menus.
enum class Command : std::uint8_t {
    Open,
    OpenDump,
    OpenModel,
    OpenContract,
    OpenClassNames,
    Reload,
    SavePng,
    SaveTrace,
    ExportNpy,
    ExportHtml,
    Close,
    CloseAll,
    Quit,

    Paste,
    CopyFix,
    CopyWholeFix,
    CopyPipeline,
    CopyReport,
    CopyFiles,
    CopyNormalization,
    CopyImage,
    CopyValue,
    CopyStatistics,
    NextDialect,
    IgnoreFinding,
    StopIgnoring,
    ChooseKind,
    NextLayout,
    OtherMemoryOrder,
    SwapChannels,
    NextBoxFormat,
    AdjustDump,
    ResetReading,
    ShowLayouts,
    ShowOrders,
    ShowRecipes,
    Expectations,
    NextTarget,
    Cancel,

    Corrected,
    AsStored,
    Stretched,
    ModelsView,
    BeforeAfter,
    SideBySide,
    Wipe,
    Flicker,
    Difference,
    StepBeforeAfter,
    StepWipe,
    StepDifference,
    WorstChannels,
    AllChannels,
    LayerWeights,
    Grid,
    Table,
    Summary,
    NextSort,
    ReverseSort,
    NextChannel,
    ChooseBands,
    NextColourMap,
    ApplyExif,
    MoreGain,
    LessGain,
    ZoomIn,
    ZoomOut,
    ZoomFit,
    ZoomActual,
    RangePercentile,
    RangeSymmetric,
    RangeIgnoringZero,
    RangeAutomatic,
    NextCtWindow,
    LogCounts,
    HistogramOfItem,
    MarkRange,
    Overlay,
    ShowTargets,
    MoreOpacity,
    LessOpacity,
    ShowMasks,
    Evidence,
    ShowFiles,
    Dark,

    NextFinding,
    NextAuditFinding,
    NextProblem,
    NextDiffering,
    ShowReport,
    NextItem,
    PreviousItem,
    Play,
    NextStep,
    PreviousStep,
    NextPass,
    PreviousPass,
    NextFile,
    PreviousFile,
    FindEntry,
    NextLayer,
    PreviousLayer,
    DivergingLayer,
    OpenStep,
    OpenLayer,
    ShowLayers,
    ShowTrace,
    ShowAudit,
    ShowModel,
    BrowseModel,
    Samples,

    CompareOpen,
    CompareFile,
    SwapSides,
    EndComparison,
    UndoNext,
    UndoAll,
    RunAgain,
    CompareAgain,
    InputFile,
    InputFolder,
    Preset,
    LearnContract,
    LearnFromAll,
    ContractFromModel,
    EditContract,
    SaveContract,
    RemoveContract,
    RemoveModel,
    Audit,
    AuditAgain,

    Palette,
    Keys,
    About,
};

/// What must be open or in front for a command to be offered.
enum class Needs : std::uint8_t {
    Nothing,
    OpenFile, ///< Any document, model or trace, even one that is still being read.
    Document, ///< The tensor or comparison page, with its document read.
    DocumentOrTrace,
    WebPage, ///< Either of those, or a comparison of two models.
    Report,  ///< A page with a text report: a document's, a model's or a trace's.
    Dump,
    Findings, ///< The tensor page, or the steps of a single trace.
    Verdict,  ///< Any page that shows a verdict.
    Language, ///< A verdict whose code can be shown in another language. A trace's fix follows its script.
    Image,    ///< An image on the tensor or comparison page.
    Canvas,   ///< An image on any page that can zoom it.
    TensorPage,
    TensorImage,
    Sequence, ///< A video clip or a volume. This and the next seven also need the tensor page.
    Volume,
    Bands,
    Summary,
    Targets, ///< Boxes, keypoints, masks or a label map.
    Boxes,
    Exif,        ///< An image whose EXIF data asks for a rotation or a flip.
    PaddingMask, ///< A mask that the contract names.
    ComparePage,
    Pair, ///< A comparison of tensors, of traces or of models.
    LayersPage,
    Layers,    ///< That page, with at least one layer.
    TwoModels, ///< That page, with models that can be given another input.
    Evidence,  ///< A verdict with evidence and a report below it.
    AuditPage,
    Audit, ///< That page, once the audit is complete.
    Trace,
    Steps,
    StepsOfOne, ///< The steps of a single trace, not of a comparison.
    Passes,
    Script, ///< A trace whose script can be run again.
    Model,
    Checkpoint, ///< A model whose weights can be opened as tensors.
    Contract,
    HiddenTrace, ///< A trace that is open while another page is in front. The next three are alike.
    HiddenLayers,
    HiddenModel,
    HiddenAudit,
};

struct MenuPath {
    const char* menu;
    const char* submenu = nullptr;
};

struct CommandInfo {
    Command command;
    MenuPath path;
    const char* text; ///< It must make sense without its menu, because the palette shows it alone.
    const char* keys; ///< Only frequent commands have a key.
    Needs needs;
    bool checkable = false;
    bool startsGroup = false; ///< Puts a separator above it, or above its submenu if it is the first entry there.
};

} // namespace ti::ui
