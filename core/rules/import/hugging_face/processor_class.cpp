#include "core/rules/import/hugging_face/processor_class.hpp"

#include "core/base/strings.hpp"

#include <algorithm>

// This table describes transformers 5.17. tests/frameworks/test_processors.py checks it against the library.
namespace ti {
namespace {

std::vector<ProcessorClass> processorTable() {
    using enum SizeStep::Action;
    using enum ValueStep;

    constexpr auto kImages = "pixel_values batch channel height width";
    constexpr auto kTiles = "pixel_values batch tile channel height width";
    constexpr auto kFrames = "pixel_values batch time channel height width";
    constexpr auto kVideos = "pixel_values_videos batch time channel height width";
    constexpr auto kRows = "pixel_values patch value=3*temporal_patch_size*patch_size*patch_size";
    constexpr auto kVideoRows = "pixel_values_videos patch value=3*temporal_patch_size*patch_size*patch_size";
    constexpr auto kStillRows = "pixel_values patch value=3*patch_size*patch_size";
    constexpr auto kStillVideoRows = "pixel_values_videos patch value=3*patch_size*patch_size";

    const SizeStep resize{Resize, "size", {"do_resize"}};
    const SizeStep resizeShortSide{ResizeShortSide, "size", {"do_resize"}};
    const SizeStep resizeToSquare{Set, "size", {"do_resize"}};
    const SizeStep resizeToPatches{ResizeToPatches, "size", {"do_resize"}};
    const SizeStep resizeLikeCoco{ResizeLikeCoco, "size", {"do_resize"}};
    const SizeStep roundUp{RoundUp, "size_divisor", {"do_resize"}};
    const SizeStep roundDown{RoundDown, "size_divisor", {"do_resize"}};
    const SizeStep tile{Set, "size", {}};
    const SizeStep crop{Set, "crop_size", {"do_center_crop"}};
    // A crop that only some implementations of a class make, or that later steps may undo, leaves the size unknown.
    const SizeStep perhapsCrop{Unmodelled, "", {"do_center_crop"}};
    const SizeStep pad{Set, "pad_size", {"do_pad"}};
    const SizeStep padToSize{Set, "size", {"do_pad"}};
    const SizeStep resizeAndPad{Set, "size", {"do_resize", "do_pad"}};
    const SizeStep padToMultiple{RoundUp, "size_divisor", {"do_pad"}};
    const std::vector<SizeStep> common{resize, crop, pad};
    const std::vector<SizeStep> unpadded{resize, crop};
    const std::vector<SizeStep> line{{ResizeLine, "size", {"do_resize"}}, perhapsCrop};

    const std::vector<ValueStep> usual{Rescale, Normalize};
    const std::vector<ValueStep> thenBgr{Rescale, Normalize, Flip};

    const std::string shortEdge = R"("default_to_square": false, )";
    const std::string crop224 = R"("do_center_crop": true, "crop_size": 224)";
    const std::string edge224 = shortEdge + R"("size": 224, )" + crop224;
    const std::string edge256 = shortEdge + R"("size": 256, )" + crop224;
    const std::string vivit = edge256 + R"(, "rescale_factor": 0.00784313725490196, "offset": true)";
    const std::string coco = shortEdge + R"("size": 800, "max_size": 1333, "do_pad": true)";
    const std::string patch14 = R"("patch_size": 14, "temporal_patch_size": 2)";
    const std::string still14 = R"("patch_size": 14, "temporal_patch_size": 1)";
    const std::string still16 = R"("patch_size": 16, "temporal_patch_size": 1)";
    const std::string gemma4 = R"("patch_size": 16, "pooling_kernel_size": 3, "max_soft_tokens": )";
    const std::string lineSize = R"("size": [48, 320], "do_pad": true, "pad_size": [48, 320])";
    const std::string keypoints = shortEdge + R"("size": [480, 640])";

    // clang-format off
    return {
        // Class names, output tensor, size steps, value steps, default mean and std, other defaults.
        {"", kImages, common, usual, "", R"("default_to_square": false)"},

        // One image for each item, of a size that the config fixes.
        {"ViT", kImages, common, usual, "symmetric", R"("size": 224)"},
        {"Siglip", kImages, common, usual, "symmetric", shortEdge + R"("size": [224, 224])"},
        {"Beit", kImages, unpadded, usual, "symmetric", R"("size": 224, "crop_size": 224)"},
        {"DeiT", kImages, common, usual, "symmetric", R"("size": 256, )" + crop224},
        {"Pvt", kImages, common, usual, "imagenet", R"("size": 224)"},
        {"DINOv3ViT", kImages, unpadded, usual, "imagenet", R"("size": 224)"},
        {"Perceiver", kImages, {resize}, usual, "imagenet", R"("size": 224)"},
        {"Bit ChineseCLIP", kImages, common, usual, "clip", edge224},
        {"CLIP", kImages, {resize, {Unmodelled, "", {"use_square_size"}}, crop, pad}, usual, "clip", edge224},
        {"Llava", kImages, unpadded, usual, "clip", edge224},
        {"VideoLlava", "pixel_values_images batch channel height width", {resizeShortSide, crop}, usual, "clip",
         edge224},
        {"Flava", kImages, unpadded, usual, "clip", R"("size": 224, )" + crop224},
        {"Idefics", kImages, {{Set, "image_size", {"do_resize"}}, resize, crop, pad}, usual, "clip",
         R"("image_size": 224)"},
        {"Blip", kImages, common, usual, "clip", R"("size": 384)"},
        {"Levit", kImages, {resizeShortSide, crop, pad}, usual, "imagenet", edge224},
        {"PoolFormer", kImages, {crop, pad}, usual, "imagenet", crop224},
        {"MobileNetV1", kImages, common, usual, "symmetric", edge256},
        {"MobileNetV2", kImages, unpadded, usual, "symmetric", edge256},
        {"MobileViT", kImages, unpadded, {Rescale, FlipIfAsked}, "",
         shortEdge + R"("size": 224, "do_center_crop": true, "crop_size": 256, "do_flip_channel_order": true)"},
        {"ConvNext", kImages, {resizeToSquare, crop}, usual, "symmetric", R"("size": 384)"},
        {"EfficientNet", kImages, unpadded, {Rescale, RescaleOffset, Normalize, DivideAgain}, "symmetric",
         R"("size": 346, "crop_size": 289, "include_top": true)"},
        {"Chameleon", kImages, common, usual, "", shortEdge + R"("size": 512, "do_center_crop": true,
         "crop_size": 512, "rescale_factor": 0.0078, "image_mean": 1, "image_std": 1)"},
        {"BridgeTower", kImages, {resizeLikeCoco, roundDown, crop}, usual, "clip",
         R"("size": 288, "size_divisor": 32, "do_center_crop": true, "crop_size": 288)"},
        {"ImageGPT", kImages, {resize, perhapsCrop}, {Rescale, Normalize, QuantizeColours}, "symmetric",
         R"("size": 256, "do_color_quantize": true)"},
        {"OwlViT", kImages, common, usual, "clip", R"("size": 768, "crop_size": 768)"},
        {"Owlv2", kImages, {resize}, usual, "clip", R"("size": 960)"},
        {"RTDetr", kImages, {resize, pad}, usual, "imagenet",
         shortEdge + R"("size": [640, 640], "do_normalize": false)"},
        {"Segformer", kImages, {resize}, usual, "imagenet", R"("size": 512)"},
        {"SegGpt", kImages, {resize}, usual, "imagenet", R"("size": 448)"},
        {"Sam", kImages, common, usual, "imagenet",
         R"("size": {"longest_edge": 1024}, "do_pad": true, "pad_size": 1024)"},
        {"Sam2", kImages, common, usual, "imagenet", R"("size": 1024)"},
        {"Sam3", kImages, common, usual, "symmetric", R"("size": 1008)"},
        {"Sapiens2", kImages, unpadded, usual, "imagenet", R"("size": [1024, 768], "crop_size": 224)"},
        {"VitPose", kImages, {{Set, "size", {"do_affine_transform"}}}, usual, "imagenet",
         R"("size": [256, 192], "do_affine_transform": true)"},
        {"Tipsv2 Tipsv2Dpt", kImages, common, usual, "", R"("size": 448, "do_normalize": false)"},
        {"DepthPro", kImages, {resize}, usual, "symmetric", R"("size": 1536)"},
        {"DPT", kImages, {resizeToPatches, perhapsCrop, padToMultiple}, usual, "symmetric", R"("size": 384)"},
        {"PromptDepthAnything", kImages, {resizeToPatches, padToMultiple}, usual, "symmetric", R"("size": 384)"},
        {"SuperPoint", kImages, {resize}, {Rescale, Grey}, "", keypoints},
        {"DeepseekVL DeepseekVLHybrid Janus", kImages, {resizeAndPad}, usual, "clip",
         R"("size": 384, "do_pad": true)"},
        {"PI0", kImages, common, usual, "symmetric",
         shortEdge + R"("size": {"max_height": 224, "max_width": 224}, "do_pad": true, "pad_size": 224)"},

        // Documents.
        {"Donut", kImages, {{SetWidthFirst, "size", {"do_pad"}}, crop}, usual, "symmetric",
         R"("size": {"height": 2560, "width": 1920}, "do_pad": true)"},
        {"Nougat", kImages, {padToSize}, usual, "imagenet", R"("size": [896, 672], "do_pad": true)"},
        {"LayoutLMv2", kImages, {resize}, {KeepBytes, Flip}, "", R"("size": 224)"},
        {"LayoutLMv3", kImages, unpadded, usual, "symmetric", R"("size": 224)"},
        {"PPChart2Table", kImages, common, usual, "clip", R"("size": 1024)"},
        {"PPDocLayoutV2 PPDocLayoutV3", kImages, common, usual, "unit", R"("size": 800)"},
        {"PPFormulaNet", kImages, {padToSize}, usual, "",
         R"("size": 768, "do_pad": true, "image_mean": 0.7931, "image_std": 0.1738)"},
        {"PPLCNet", kImages, {crop}, thenBgr, "imagenet-bgr", crop224},
        {"PPOCRV5ServerDet", kImages, {}, thenBgr, "imagenet-bgr", ""},
        {"PPOCRV5ServerRec", kImages, line, usual, "symmetric", lineSize},
        {"PPOCRV6SmallRec", kImages, line, {Flip, Rescale, Normalize}, "symmetric", lineSize},
        {"SLANeXt", kImages, {crop, pad}, usual, "imagenet", R"("do_pad": true, "pad_size": 512)"},
        {"UVDoc", kImages, {resize}, thenBgr, "", R"("size": [712, 488], "do_normalize": false)"},

        // One image for each item, of a size that depends on the image.
        {"Detr ConditionalDetr DeformableDetr GroundingDino RfDetr", kImages, {resize, pad}, usual, "imagenet", coco},
        {"Yolos", kImages, {resize, roundDown, pad}, usual, "imagenet", coco + R"(, "size_divisor": 16)"},
        {"MaskFormer Mask2Former", kImages, {resize, roundUp, {Set, "pad_size", {}}}, usual, "imagenet",
         coco + R"(, "size_divisor": 32)"},
        {"OneFormer", kImages, {resize}, usual, "imagenet",
         shortEdge + R"("size": {"shortest_edge": 800, "longest_edge": 1333})"},
        {"Eomt", kImages, {resize}, usual, "imagenet",
         shortEdge + R"("size": {"shortest_edge": 640, "longest_edge": 640})"},
        {"Vilt", kImages, {resizeLikeCoco, roundDown}, usual, "symmetric", R"("size": 384, "size_divisor": 32)"},
        {"TextNet", kImages, {resize, roundUp, crop}, usual, "imagenet",
         shortEdge + R"("size": 640, "size_divisor": 32, "crop_size": 224)"},
        {"ZoeDepth", kImages, {resizeToPatches}, usual, "symmetric",
         R"("size": [384, 512], "keep_aspect_ratio": true, "ensure_multiple_of": 0.03125)"},
        {"CHMv2", kImages, {resizeToPatches, crop, padToMultiple}, usual, "", R"("do_resize": false, "size": 384,
         "keep_aspect_ratio": true, "ensure_multiple_of": 16, "do_pad": true, "size_divisor": 16,
         "image_mean": [0.42, 0.411, 0.296], "image_std": [0.213, 0.156, 0.143])"},
        {"GLPN", kImages, {}, usual, "", R"("do_normalize": false)"},
        {"Swin2SR", kImages, {}, {Rescale}, "", ""},
        {"VitMatte", kImages, {}, {Rescale, Normalize, AddTrimap}, "symmetric", ""},
        {"Emu3 Pixtral", kImages, {}, usual, "clip", ""},

        // Tiles, which join the batch or have an axis of their own.
        {"Aria", kImages, {{Set, "max_image_size", {}}}, usual, "symmetric", R"("max_image_size": 980)"},
        {"Cohere2Vision", kImages, {resize}, usual, "clip", R"("size": 512)"},
        {"GotOcr2", kImages, {resize}, usual, "clip", R"("size": 384)"},
        {"Ovis2", kImages, unpadded, usual, "clip", R"("size": 384)"},
        {"Gemma3", kImages, {resize}, usual, "symmetric", R"("size": 224)"},
        {"Llama4", kImages, {tile}, {Rescale, Normalize, ToBfloat16}, "symmetric", R"("size": 336)"},
        {"Step3p7", kImages, {{SetToHeight, "size", {}}}, usual, "clip", R"("size": 728)"},
        {"DeepseekOcr2", kImages, {{Set, "tile_size", {}}, {SetToHeight, "size", {"crop_to_patches"}}}, usual,
         "symmetric", R"("size": 1024, "tile_size": 768, "crop_to_patches": true)"},
        {"LlavaNext", kTiles, {resizeToSquare, crop}, usual, "clip", edge224},
        {"LlavaOnevision", kTiles, {resizeToSquare, crop}, usual, "clip", R"("size": 384)"},
        {"Idefics2", "pixel_values batch image channel height width", {{ResizeEachSide, "size", {"do_resize"}}}, usual,
         "symmetric", shortEdge + R"("size": {"shortest_edge": 378, "longest_edge": 980})"},
        {"Idefics3 SmolVLM", kTiles, {{Set, "max_image_size", {}}}, usual, "symmetric", R"("max_image_size": 364)"},
        {"PerceptionLM", kTiles, {{Set, "tile_size", {"do_resize"}}}, usual, "symmetric", R"("tile_size": 448)"},
        {"Phi4Multimodal", "image_pixel_values batch tile channel height width", {tile}, usual, "symmetric",
         R"("size": 448)"},
        {"Mllama", "pixel_values batch image tile=max_image_tiles channel height width", {tile}, usual, "symmetric",
         R"("size": 224, "max_image_tiles": 4)"},
        {"Fuyu", "images batch image channel height width", {resizeAndPad}, usual, "symmetric",
         R"("size": [1080, 1920], "do_pad": true)"},
        {"EfficientLoFTR LightGlue SuperGlue", "pixel_values batch view=2 channel height width", {resize},
         {Rescale, Grey}, "", keypoints + R"(, "do_grayscale": true)"},

        // Frames.
        {"VideoMAE VideoMAEVideo", kFrames, unpadded, usual, "symmetric", edge224},
        {"TimesformerVideo", kFrames, unpadded, usual, "imagenet", edge224},
        {"Vivit", kFrames, {resizeShortSide, crop}, {Rescale, Offset, Normalize}, "symmetric", vivit},
        {"VivitVideo", kFrames, unpadded, {Rescale, Offset, Normalize}, "symmetric", vivit},
        {"Tvp", kFrames, common, {Rescale, Normalize, FlipIfAsked}, "symmetric",
         shortEdge + R"("size": {"longest_edge": 448}, "do_center_crop": true, "crop_size": 448, "do_pad": true,
         "pad_size": 448, "do_flip_channel_order": true)"},
        {"InstructBlipVideoVideo", kFrames, unpadded, usual, "clip", R"("size": 384)"},
        {"SmolVLMVideo", kFrames, {{Set, "max_image_size", {"do_resize"}}}, usual, "symmetric",
         R"("max_image_size": 364)"},
        {"InternVLVideo", kVideos, unpadded, usual, "clip", R"("size": 384)"},
        {"LlavaOnevisionVideo", kVideos, unpadded, usual, "clip", shortEdge + R"("size": [384, 384])"},
        {"LlavaNextVideoVideo VideoLlavaVideo", kVideos, unpadded, usual, "clip", edge224},
        {"PerceptionLMVideo", kVideos, unpadded, usual, "symmetric", R"("size": 448)"},
        {"Sam2VideoVideo", kVideos, unpadded, usual, "imagenet", R"("size": 1024)"},
        {"VideomtVideo", kVideos, unpadded, usual, "imagenet", R"("size": 640)"},
        {"VJEPA2Video", kVideos, {crop}, usual, "imagenet", R"("do_center_crop": true, "crop_size": 256)"},
        {"PeVideoVideo", kVideos, unpadded, usual, "",
         R"("do_resize": false, "do_rescale": false, "do_normalize": false)"},

        // Patches. They are too small to show their axes or channel order, so no axis is named height or width.
        {"Qwen2VL Qwen2_5_VL CohereCompass Glm4v Glm46V Glm5Next GlmImage Glmga MiniMaxM3VL", kRows, {}, usual, "clip",
         patch14},
        {"Qwen2VLVideo Glm4vVideo Glm46VVideo Glm5NextVideo GlmgaVideo MiniMaxM3VLVideo", kVideoRows, {}, usual, "clip",
         patch14},
        {"Qwen3VLVideo CohereCompassVideo", kVideoRows, {}, usual, "symmetric",
         R"("patch_size": 16, "temporal_patch_size": 2)"},
        {"MuseGlimmer", kRows, {}, usual, "symmetric", patch14},
        {"MuseGlimmerVideo", kVideoRows, {}, usual, "symmetric", patch14},
        {"Ernie4_5_VLMoe Ernie4_5_VL_Moe", kRows, {}, usual, "clip", still14},
        {"Ernie4_5_VLMoeVideo Ernie4_5_VL_MoeVideo", kStillVideoRows, {}, usual, "clip", still14},
        {"HunYuanVL", kRows, {}, usual, "clip", still16},
        {"Cosmos3Edge", kRows, {}, usual, "symmetric", still16},
        {"Cosmos3EdgeVideo", kVideoRows, {}, usual, "symmetric", still16},
        {"VideoLlama3", kRows, {}, usual, "symmetric", still14},
        {"VideoLlama3Video", kVideoRows, {}, usual, "symmetric", still14},
        {"NeoMME", kStillRows, {}, usual, "symmetric", R"("patch_size": 32)"},
        {"PaddleOCRVL", "pixel_values patch colour=3*temporal_patch_size row=patch_size column=patch_size", {}, usual,
         "clip", still14},
        {"Kimi_K25", "pixel_values patch colour=3 row=patch_size column=patch_size", {}, usual, "symmetric", still14},
        {"Kimi_K25Video", "pixel_values_videos patch colour=3 row=patch_size column=patch_size", {}, usual, "symmetric",
         still14},
        {"MiniCPMV4_6", "pixel_values batch colour=3 row=patch_size column", {}, usual, "symmetric", still14},
        {"MiniCPMV4_6Video", "pixel_values_videos batch colour=3 row=patch_size column", {}, usual, "symmetric",
         still14},
        {"Inkling", "pixel_values patch copy=2 row=size.height column=size.width colour=3", {}, usual, "clip",
         R"("size": 40)"},
        {"Siglip2", "pixel_values batch patch=max_num_patches value=3*patch_size*patch_size", {}, usual, "symmetric",
         R"("patch_size": 16, "max_num_patches": 256)"},
        {"Lfm2Vl", "pixel_values batch patch value=3*encoder_patch_size*encoder_patch_size", {}, usual, "symmetric",
         R"("encoder_patch_size": 16)"},
        {"Gemma4", "pixel_values batch patch=max_soft_tokens*pooling_kernel_size*pooling_kernel_size "
         "value=3*patch_size*patch_size", {}, usual, "unit", gemma4 + R"(280, "do_normalize": false)"},
        {"Gemma4Video", "pixel_values_videos batch time patch=max_soft_tokens*pooling_kernel_size*pooling_kernel_size "
         "value=3*patch_size*patch_size", {}, usual, "unit", gemma4 + "70"},
        {"Gemma4Unified", "pixel_values batch patch=max_soft_tokens "
         "value=3*patch_size*patch_size*pooling_kernel_size*pooling_kernel_size", {}, usual, "unit",
         gemma4 + R"(280, "do_normalize": false)"},
        {"Gemma4UnifiedVideo", "pixel_values_videos batch time patch=max_soft_tokens "
         "value=3*patch_size*patch_size*pooling_kernel_size*pooling_kernel_size", {}, usual, "unit", gemma4 + "70"},
        {"Pix2Struct", "flattened_patches batch patch=max_patches value=2+3*patch_size.height*patch_size.width", {},
         {OwnStatistics}, "", R"("patch_size": 16, "max_patches": 2048)"},
        {"Kosmos2_5", "flattened_patches batch patch=max_patches value=2+3*patch_size.height*patch_size.width", {},
         {OwnStatistics}, "", R"("patch_size": 16, "max_patches": 4096)"},
    };
    // clang-format on
}

const std::vector<ProcessorClass>& processorClasses() {
    static const std::vector<ProcessorClass> classes = processorTable();
    return classes;
}

} // namespace

const ProcessorClass* findProcessorClass(std::string_view name) {
    for (const ProcessorClass& known : processorClasses())
        if (std::ranges::count(split(known.names, " "), name) > 0)
            return &known;
    return nullptr;
}

const ProcessorClass& plainProcessorClass() {
    return processorClasses().front();
}

} // namespace ti
