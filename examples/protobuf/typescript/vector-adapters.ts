import { quote } from "./pricing";

interface QuoteRequest {
  unitPrice?: { currencyCode?: string; minorUnits?: string };
  quantity?: number;
  tier?: "TIER_MEMBER";
}

export const vectorAdapters = {
  "Pricing.Quote": {
    invoke({ unitPrice = {}, quantity = 0, tier }: QuoteRequest) {
      const result = quote(BigInt(unitPrice.minorUnits ?? 0), quantity, tier === "TIER_MEMBER");
      // Protobuf's JSON leaves out a field that has its default value.
      return {
        quoteId: result.id,
        total: {
          currencyCode: unitPrice.currencyCode,
          minorUnits: result.total ? String(result.total) : undefined,
        },
        discounted: result.discounted || undefined,
        validFor: `${result.validSeconds}s`,
      };
    },
  },
};
