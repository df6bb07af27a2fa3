// A Vulkan layer that makes a software adapter pass for a graphics card, so that snowhill takes a card's path.
//
// CARD_KIND=integrated  makes it an integrated card in place of a discrete one.
// CARD_ALPHA=opaque     makes it offer no see-through swapchain, as NVIDIA's driver does on X11.
// CARD_FAILS=shaders    makes it refuse every pipeline; land, every depth texture; swapchain, every swapchain.
// CARD_LOG=FILE         gets a line for each frame presented: the submits since the one before, and the waits for that
//                       frame or for anything later.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

static PFN_vkGetInstanceProcAddr next_of_instance;
static PFN_vkGetDeviceProcAddr next_of_device;
static PFN_vkGetPhysicalDeviceProperties next_properties;
static PFN_vkGetPhysicalDeviceProperties2 next_properties2;
static PFN_vkGetPhysicalDeviceSurfaceCapabilitiesKHR next_capabilities;
static VkDevice the_device;
static unsigned submits, waits;
// The values that are signalled by the last submit, by the one before it, and by the last frame that was presented.
static uint64_t newest, second_newest, last_frame;

#define NEXT(function) ((PFN_vk##function)next_of_device(the_device, "vk" #function))

static int is_set(const char *variable, const char *value) {
    return getenv(variable) && !strcmp(getenv(variable), value);
}

static const void *find(const void *chain, VkStructureType type) {
    const VkBaseInStructure *link = chain;
    while (link && link->sType != type) link = link->pNext;
    return link;
}

static void pose(VkPhysicalDeviceProperties *adapter) {
    int is_integrated = is_set("CARD_KIND", "integrated");
    adapter->deviceType = is_integrated ? VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU : VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    strcpy(adapter->deviceName, "Pretend card");
}

static void GetPhysicalDeviceProperties(VkPhysicalDevice adapter, VkPhysicalDeviceProperties *out) {
    next_properties(adapter, out);
    pose(out);
}

static void GetPhysicalDeviceProperties2(VkPhysicalDevice adapter, VkPhysicalDeviceProperties2 *out) {
    next_properties2(adapter, out);
    pose(&out->properties);
}

static VkResult GetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice adapter, VkSurfaceKHR surface,
                                                        VkSurfaceCapabilitiesKHR *out) {
    VkResult result = next_capabilities(adapter, surface, out);
    if (is_set("CARD_ALPHA", "opaque")) out->supportedCompositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR;
    return result;
}

static VkResult CreateInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *memory, VkInstance *out) {
    VkLayerInstanceCreateInfo *link = (void *)info->pNext;
    while (link->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO)
        link = (void *)link->pNext;
    next_of_instance = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = ((PFN_vkCreateInstance)next_of_instance(0, "vkCreateInstance"))(info, memory, out);
    if (result != VK_SUCCESS) return result;
    next_properties = (PFN_vkGetPhysicalDeviceProperties)next_of_instance(*out, "vkGetPhysicalDeviceProperties");
    next_properties2 = (PFN_vkGetPhysicalDeviceProperties2)next_of_instance(*out, "vkGetPhysicalDeviceProperties2");
    next_capabilities =
        (PFN_vkGetPhysicalDeviceSurfaceCapabilitiesKHR)next_of_instance(*out, "vkGetPhysicalDeviceSurfaceCapabilitiesKHR");
    return result;
}

static VkResult CreateDevice(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info,
                             const VkAllocationCallbacks *memory, VkDevice *out) {
    VkLayerDeviceCreateInfo *link = (void *)info->pNext;
    while (link->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO)
        link = (void *)link->pNext;
    PFN_vkCreateDevice create = (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(0, "vkCreateDevice");
    next_of_device = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = create(adapter, info, memory, out);
    the_device = *out;
    return result;
}

static VkResult CreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                        const VkGraphicsPipelineCreateInfo *infos, const VkAllocationCallbacks *memory,
                                        VkPipeline *out) {
    if (is_set("CARD_FAILS", "shaders")) return VK_ERROR_UNKNOWN;
    return ((PFN_vkCreateGraphicsPipelines)next_of_device(device, "vkCreateGraphicsPipelines"))(device, cache, count,
                                                                                                infos, memory, out);
}

static VkResult CreateImage(VkDevice device, const VkImageCreateInfo *info, const VkAllocationCallbacks *memory,
                            VkImage *out) {
    int is_depth = info->usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    if (is_depth && is_set("CARD_FAILS", "land")) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return ((PFN_vkCreateImage)next_of_device(device, "vkCreateImage"))(device, info, memory, out);
}

static VkResult CreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                                   const VkAllocationCallbacks *memory, VkSwapchainKHR *out) {
    if (is_set("CARD_FAILS", "swapchain")) return VK_ERROR_INITIALIZATION_FAILED;
    return ((PFN_vkCreateSwapchainKHR)next_of_device(device, "vkCreateSwapchainKHR"))(device, info, memory, out);
}

static VkResult QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *infos, VkFence fence) {
    const VkTimelineSemaphoreSubmitInfo *values = find(infos->pNext, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
    submits++;
    second_newest = newest;
    for (uint32_t index = 0; values && index < values->signalSemaphoreValueCount; index++) {
        // A binary semaphore's value is a filler.
        uint64_t value = values->pSignalSemaphoreValues[index];
        if (value > newest && value != UINT64_MAX) newest = value;
    }
    return NEXT(QueueSubmit)(queue, count, infos, fence);
}

static VkResult WaitSemaphores(VkDevice device, const VkSemaphoreWaitInfo *info, uint64_t timeout) {
    waits += info->pValues[0] >= last_frame;
    return NEXT(WaitSemaphores)(device, info, timeout);
}

static VkResult QueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info) {
    FILE *log = fopen(getenv("CARD_LOG"), "a");
    if (log) {
        fprintf(log, "%u %u\n", submits, waits);
        fclose(log);
    }
    submits = waits = 0;
    // The last submit is wgpu's own, with a barrier for presenting.
    last_frame = second_newest;
    return NEXT(QueuePresentKHR)(queue, info);
}

#define OWN(function) \
    if (!strcmp(name, "vk" #function)) return (PFN_vkVoidFunction)function

PFN_vkVoidFunction vkGetDeviceProcAddr(VkDevice device, const char *name) {
    OWN(CreateGraphicsPipelines);
    OWN(CreateImage);
    OWN(CreateSwapchainKHR);
    // The counts are for one device on one thread.
    if (getenv("CARD_LOG")) {
        OWN(QueueSubmit);
        OWN(WaitSemaphores);
        OWN(QueuePresentKHR);
    }
    return next_of_device(device, name);
}

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name) {
    OWN(CreateInstance);
    OWN(CreateDevice);
    OWN(GetPhysicalDeviceProperties);
    OWN(GetPhysicalDeviceProperties2);
    OWN(GetPhysicalDeviceSurfaceCapabilitiesKHR);
    if (!strcmp(name, "vkGetPhysicalDeviceProperties2KHR")) return (PFN_vkVoidFunction)GetPhysicalDeviceProperties2;
    return next_of_instance ? next_of_instance(instance, name) : 0;
}
