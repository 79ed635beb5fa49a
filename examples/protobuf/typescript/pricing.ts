export interface Quote {
  id: string;
  total: bigint;
  discounted: boolean;
  validSeconds: number;
}

export function quote(unitPrice: bigint, quantity: number, member: boolean): Quote {
  if (quantity < 1) throw new Error("quantity must be positive");
  const total = unitPrice * BigInt(quantity);
  const discount = member ? total / 10n : 0n;
  const id = `q-${crypto.randomUUID().slice(0, 8)}`;
  return { id, total: total - discount, discounted: discount > 0n, validSeconds: 900 };
}
