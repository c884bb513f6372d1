#include "device/gpu/vulkan/context.h"

enum {
    MAX_STAGES = 2
};

typedef struct stages {
    VkSpecializationMapEntry entries[DRIFT_GPU_MAX_CONSTANTS];
    VkSpecializationInfo constants;
    VkPipelineShaderStageCreateInfo items[MAX_STAGES];
    uint32_t count;
} stages;

typedef struct vertex_input {
    VkVertexInputBindingDescription streams[DRIFT_GPU_MAX_STREAMS];
    VkVertexInputAttributeDescription attributes[DRIFT_GPU_MAX_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo info;
} vertex_input;

typedef struct output {
    VkFormat formats[DRIFT_GPU_MAX_COLORS];
    VkPipelineColorBlendAttachmentState blends[DRIFT_GPU_MAX_COLORS];
    VkPipelineColorBlendStateCreateInfo blend;
    VkPipelineRenderingCreateInfo rendering;
} output;

static VkResult add_stage(drift_vk *vk, stages *list, VkShaderStageFlagBits stage,
                          const drift_gpu_shader *shader)
{
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = shader->spirv_size,
        .pCode = shader->spirv,
    };
    VkShaderModule module = VK_NULL_HANDLE;
    const VkResult result = vk->CreateShaderModule(vk->device, &info, NULL, &module);
    if (result == VK_SUCCESS) {
        list->items[list->count++] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = module,
            .pName = "main",
            .pSpecializationInfo = &list->constants,
        };
    }
    return result;
}

static VkResult create_stages(drift_vk *vk, const drift_gpu_pipeline_desc *desc, stages *list)
{
    for (uint32_t i = 0; i < DRIFT_GPU_MAX_CONSTANTS; i++) {
        list->entries[i] = (VkSpecializationMapEntry){
            .constantID = i,
            .offset = i * (uint32_t)sizeof(uint32_t),
            .size = sizeof(uint32_t),
        };
    }
    list->constants = (VkSpecializationInfo){
        .mapEntryCount = DRIFT_GPU_MAX_CONSTANTS,
        .pMapEntries = list->entries,
        .dataSize = sizeof(desc->constants),
        .pData = desc->constants,
    };
    if (desc->compute) {
        return add_stage(vk, list, VK_SHADER_STAGE_COMPUTE_BIT, desc->compute);
    }
    const VkResult result = add_stage(vk, list, VK_SHADER_STAGE_VERTEX_BIT, desc->vertex);
    return result == VK_SUCCESS && desc->fragment
               ? add_stage(vk, list, VK_SHADER_STAGE_FRAGMENT_BIT, desc->fragment)
               : result;
}

static void describe_input(const drift_gpu_pipeline_desc *desc, vertex_input *input)
{
    static const VkFormat formats[] = {
        [DRIFT_VERTEX_FLOAT] = VK_FORMAT_R32_SFLOAT,
        [DRIFT_VERTEX_FLOAT2] = VK_FORMAT_R32G32_SFLOAT,
        [DRIFT_VERTEX_FLOAT3] = VK_FORMAT_R32G32B32_SFLOAT,
        [DRIFT_VERTEX_FLOAT4] = VK_FORMAT_R32G32B32A32_SFLOAT,
        [DRIFT_VERTEX_UINT] = VK_FORMAT_R32_UINT,
        [DRIFT_VERTEX_UNORM8X4] = VK_FORMAT_R8G8B8A8_UNORM,
        [DRIFT_VERTEX_UNORM16X4] = VK_FORMAT_R16G16B16A16_UNORM,
        [DRIFT_VERTEX_SNORM16X4] = VK_FORMAT_R16G16B16A16_SNORM,
    };
    input->info = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .pVertexBindingDescriptions = input->streams,
        .pVertexAttributeDescriptions = input->attributes,
    };
    bool read[DRIFT_GPU_MAX_STREAMS] = {0};
    for (uint32_t i = 0; i < DRIFT_GPU_MAX_ATTRIBUTES; i++) {
        const drift_gpu_attribute *attribute = &desc->attributes[i];
        if (attribute->format) {
            read[attribute->stream] = true;
            input->attributes[input->info.vertexAttributeDescriptionCount++] =
                (VkVertexInputAttributeDescription){
                    .location = i,
                    .binding = attribute->stream,
                    .format = formats[attribute->format],
                    .offset = attribute->offset,
                };
        }
    }
    for (uint32_t i = 0; i < DRIFT_GPU_MAX_STREAMS; i++) {
        if (read[i]) {
            input->streams[input->info.vertexBindingDescriptionCount++] =
                (VkVertexInputBindingDescription){
                    .binding = i,
                    .stride = desc->streams[i].stride,
                    .inputRate = desc->streams[i].per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE
                                                               : VK_VERTEX_INPUT_RATE_VERTEX,
                };
        }
    }
}

static void describe_output(const drift_gpu_pipeline_desc *desc, output *out)
{
    const VkColorComponentFlags channels = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                           VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    const bool multiplies = desc->blend == DRIFT_BLEND_MULTIPLY;
    const VkBlendFactor source = multiplies ? VK_BLEND_FACTOR_ZERO : VK_BLEND_FACTOR_ONE;
    const VkBlendFactor destination =
        multiplies ? VK_BLEND_FACTOR_SRC_COLOR : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    uint32_t count = 0;
    for (; count < DRIFT_GPU_MAX_COLORS && desc->colors[count]; count++) {
        out->formats[count] = drift_vk_format(desc->colors[count]);
        out->blends[count] = (VkPipelineColorBlendAttachmentState){
            .blendEnable = desc->blend != DRIFT_BLEND_NONE,
            .srcColorBlendFactor = source,
            .dstColorBlendFactor = destination,
            .srcAlphaBlendFactor = source,
            .dstAlphaBlendFactor = destination,
            .colorWriteMask = desc->fragment ? channels : 0,
        };
    }
    out->blend = (VkPipelineColorBlendStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = count,
        .pAttachments = out->blends,
    };
    out->rendering = (VkPipelineRenderingCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = count,
        .pColorAttachmentFormats = out->formats,
        .depthAttachmentFormat = drift_vk_format(desc->depth),
    };
}

static VkPipelineInputAssemblyStateCreateInfo describe_assembly(drift_gpu_primitive primitive)
{
    static const VkPrimitiveTopology topologies[] = {
        [DRIFT_PRIMITIVE_TRIANGLES] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
        [DRIFT_PRIMITIVE_LINES] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
        [DRIFT_PRIMITIVE_POINTS] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
    };
    return (VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topologies[primitive],
    };
}

static VkPipelineRasterizationStateCreateInfo describe_rasterizer(drift_gpu_cull cull)
{
    static const VkCullModeFlags modes[] = {
        [DRIFT_CULL_NONE] = VK_CULL_MODE_NONE,
        [DRIFT_CULL_BACK] = VK_CULL_MODE_BACK_BIT,
        [DRIFT_CULL_FRONT] = VK_CULL_MODE_FRONT_BIT,
    };
    return (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = modes[cull],
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1,
    };
}

static VkResult create_render(drift_vk *vk, const drift_gpu_pipeline_desc *desc, const stages *list,
                              drift_vk_pipeline *pipeline)
{
    static const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT,
                                                    VK_DYNAMIC_STATE_SCISSOR};
    static const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = DRIFT_COUNT(dynamic_states),
        .pDynamicStates = dynamic_states,
    };
    static const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1,
    };
    vertex_input input;
    describe_input(desc, &input);
    output out;
    describe_output(desc, &out);
    const VkPipelineInputAssemblyStateCreateInfo assembly = describe_assembly(desc->primitive);
    const VkPipelineRasterizationStateCreateInfo rasterizer = describe_rasterizer(desc->cull);
    const VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)desc->samples,
        .alphaToCoverageEnable = desc->alpha_to_coverage,
    };
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        // Vulkan writes no depth while the test is off.
        .depthTestEnable = desc->depth_compare != DRIFT_COMPARE_NONE || desc->depth_write,
        .depthWriteEnable = desc->depth_write,
        .depthCompareOp = drift_vk_compare(desc->depth_compare),
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &out.rendering,
        .stageCount = list->count,
        .pStages = list->items,
        .pVertexInputState = &input.info,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &rasterizer,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &out.blend,
        .pDynamicState = &dynamic,
        .layout = pipeline->layout,
    };
    pipeline->bind_point = VK_PIPELINE_BIND_POINT_GRAPHICS;
    return vk->CreateGraphicsPipelines(vk->device, vk->pipeline_cache, 1, &info, NULL,
                                       &pipeline->pipeline);
}

static VkResult create_compute(drift_vk *vk, const stages *list, drift_vk_pipeline *pipeline)
{
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = list->items[0],
        .layout = pipeline->layout,
    };
    pipeline->bind_point = VK_PIPELINE_BIND_POINT_COMPUTE;
    return vk->CreateComputePipelines(vk->device, vk->pipeline_cache, 1, &info, NULL,
                                      &pipeline->pipeline);
}

static VkResult create_layout(drift_vk *vk, void *const *layouts, uint32_t count,
                              drift_vk_pipeline *pipeline)
{
    VkDescriptorSetLayout sets[DRIFT_GPU_MAX_GROUPS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        sets[i] = ((const drift_vk_layout *)layouts[i])->layout;
    }
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = count,
        .pSetLayouts = sets,
    };
    return vk->CreatePipelineLayout(vk->device, &info, NULL, &pipeline->layout);
}

static bool has_spirv(const drift_gpu_pipeline_desc *desc)
{
    return desc->compute ? desc->compute->spirv != NULL
                         : desc->vertex->spirv && (!desc->fragment || desc->fragment->spirv);
}

void *drift_vk_create_pipeline(void *device, const drift_gpu_pipeline_desc *desc,
                               void *const *layouts, uint32_t layout_count, drift_error *error)
{
    if (!has_spirv(desc)) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "a shader has no SPIR-V");
        return NULL;
    }
    drift_vk *vk = device;
    drift_vk_pipeline *pipeline = drift_allocate(vk->allocator, 1, sizeof(*pipeline));
    stages list = {0};
    VkResult result = create_layout(vk, layouts, layout_count, pipeline);
    if (result == VK_SUCCESS) {
        result = create_stages(vk, desc, &list);
    }
    if (result == VK_SUCCESS) {
        result = desc->compute ? create_compute(vk, &list, pipeline)
                               : create_render(vk, desc, &list, pipeline);
    }
    for (uint32_t i = 0; i < list.count; i++) {
        vk->DestroyShaderModule(vk->device, list.items[i].module, NULL);
    }
    if (!drift_vk_check(vk, result, "compile it", error)) {
        drift_vk_destroy_pipeline(vk, pipeline);
        return NULL;
    }
    return pipeline;
}

void drift_vk_destroy_pipeline(drift_vk *vk, drift_vk_pipeline *pipeline)
{
    vk->DestroyPipeline(vk->device, pipeline->pipeline, NULL);
    vk->DestroyPipelineLayout(vk->device, pipeline->layout, NULL);
    drift_free(vk->allocator, pipeline);
}
