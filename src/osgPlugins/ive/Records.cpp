#include "Records.h"

namespace ive
{

Records::Records()
{
    addNodeRecords(*this);
    addPagedRecords(*this);
    addDrawableRecords(*this);
    addEffectRecords(*this);
    addShapeRecords(*this);
    addStateRecords(*this);
    addAttributeRecords(*this);
    addTextureRecords(*this);
    addCompositionRecords(*this);
    addTextRecords(*this);
    addKitRecords(*this);
}

const Records& Records::all()
{
    static const Records records;
    return records;
}

} // namespace ive
