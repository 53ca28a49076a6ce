enum item { Refused, Letter, Packet, Parcel };

enum item postage(int grams, int length) {
    if (grams < 1 || grams > 2000 || length < 1 || length > 60)
        return Refused;
    if (grams <= 100 && length <= 24)
        return Letter;
    if (grams <= 750 && length <= 35)
        return Packet;
    return Parcel;
}
