#include <osgFX/Technique>

#include <osg/GLExtensions>
#include <osgFX/Effect>
#include <osgUtil/CullVisitor>

#include <algorithm>

namespace osgFX
{
namespace
{
/// Core and ES contexts do not list these, but the library draws what they stand for there.
bool isSuppliedByLibrary(std::string_view extension)
{
    constexpr std::string_view features[] = {"blend_color",
                                             "blend_func_separate",
                                             "blend_minmax",
                                             "blend_subtract",
                                             "depth_texture",
                                             "fog_coord",
                                             "fragment_shader",
                                             "framebuffer_object",
                                             "multitexture",
                                             "point_parameters",
                                             "point_sprite",
                                             "rescale_normal",
                                             "secondary_color",
                                             "separate_specular_color",
                                             "shader_objects",
                                             "shading_language_100",
                                             "shadow",
                                             "stencil_wrap",
                                             "texture3D",
                                             "texture_border_clamp",
                                             "texture_cube_map",
                                             "texture_edge_clamp",
                                             "texture_env_add",
                                             "texture_env_combine",
                                             "texture_env_crossbar",
                                             "texture_env_dot3",
                                             "texture_lod_bias",
                                             "texture_mirrored_repeat",
                                             "texture_non_power_of_two",
                                             "texture_rectangle",
                                             "vertex_buffer_object",
                                             "vertex_shader"};
    if (!extension.starts_with("GL_ARB_") && !extension.starts_with("GL_EXT_")) return false;
    return std::ranges::find(features, extension.substr(std::size("GL_ARB_") - 1)) != std::end(features);
}
} // namespace

Technique::Technique() = default;

Technique::Technique(const Technique& other) : osg::Referenced(other) {}

Technique::~Technique() = default;

bool Technique::validate(osg::State& state) const
{
    std::vector<std::string> extensions;
    getRequiredExtensions(extensions);
    return std::ranges::all_of(extensions, [&](const std::string& name) {
        return osg::isGLExtensionSupported(state.getContextID(), name.c_str()) ||
               (!state.get<osg::GLExtensions>()->isCompatibilityProfile && isSuppliedByLibrary(name));
    });
}

osg::StateSet* Technique::getPassStateSet(int i) { return i >= 0 && i < getNumPasses() ? _passes[i].get() : nullptr; }

const osg::StateSet* Technique::getPassStateSet(int i) const
{
    return const_cast<Technique*>(this)->getPassStateSet(i);
}

void Technique::dirtyPasses()
{
    _passesDefined = false;
    _passes.clear();
}

void Technique::addPass(osg::StateSet* ss)
{
    if (!ss) return;
    _passes.emplace_back(ss);
    ss->setRenderBinDetails(getNumPasses(), "RenderBin");
}

void Technique::updatePasses()
{
    if (_passesDefined) return;
    const std::lock_guard lock(_mutex);
    if (_passesDefined) return;
    define_passes();
    _passesDefined = true;
}

void Technique::traverse_implementation(osg::NodeVisitor& nv, Effect* fx)
{
    updatePasses();
    osgUtil::CullVisitor* cull = nv.asCullVisitor();
    if (!cull) return fx->inherited_traverse(nv);

    for (int pass = 0; pass < getNumPasses(); ++pass)
    {
        cull->pushStateSet(_passes[pass].get());
        if (osg::Node* substitute = getOverrideChild(pass))
            substitute->accept(nv);
        else
            fx->inherited_traverse(nv);
        cull->popStateSet();
    }
}
} // namespace osgFX
