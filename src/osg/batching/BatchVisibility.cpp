#include "BatchVisibility.h"

#include "osg/composition/ComponentCode.h"

namespace osg::batching
{
using composition::allCodeOf;
using composition::mentionsAny;

bool couldNoticeBatch(const ShaderComponent& component)
{
    // An explicit location might be one of those that carry a batch's matrices.
    return mentionsAny(allCodeOf(component),
                       {"osg_ModelViewMatrix", "osg_ModelViewProjectionMatrix", "osg_NormalMatrix", "gl_InstanceID",
                        "gl_VertexID", "gl_PrimitiveID", "gl_PrimitiveIDIn", "location"});
}

bool couldNoticeInstanceMaterials(const ShaderComponent& component)
{
    // With @, a mode for several units may mean one of those whose inputs carry the materials.
    const std::string code = allCodeOf(component);
    return code.find("exCoord@") != std::string::npos ||
           mentionsAny(code,
                       {"osg_ff_Material", "osg_ff_BackMaterial", "texCoord4", "texCoord5", "texCoord6", "texCoord7",
                        "osg_MultiTexCoord4", "osg_MultiTexCoord5", "osg_MultiTexCoord6", "osg_MultiTexCoord7"});
}
} // namespace osg::batching
